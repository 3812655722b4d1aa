// The two panes that need no rules: a game tree given by its leaves, and an expression's tree.
import {add} from '../../src/draw/page/dom.js';
import {messageOf} from '../player/engine.js';
import {Fields} from './fields.js';
import {Figure} from './figure.js';
import {traversalSteps, valueSteps} from './steps.js';
/** @import {Context} from './main.js' */

/**
 * @param {HTMLElement} pane
 * @param {Context} context
 */
export function showLeaves(pane, {state: {leaves}, engines, save}) {
  const fields = new Fields(pane, leaves, () => {
    save();
    draw();
  });
  fields.input('text', 'Leaves');
  fields.select('method', 'Method', {'alpha-beta': 'Alpha-beta', minimax: 'Minimax', expectimax: 'Expectimax'});
  const [levels, min] = [fields.input('levels', 'Levels'), fields.input('min', 'MIN moves first', {type: 'checkbox'})];
  const figure = new Figure(pane, 'minimax');
  const draw = async () => {
    const [prunes, hasChance] = [leaves.method === 'alpha-beta', leaves.method === 'expectimax'];
    [levels.hidden, min.hidden] = [!hasChance, hasChance];
    try {
      const options = hasChance ? {levels: leaves.levels} : {alpha_beta: prunes, min: leaves.min};
      const picture = await engines.quick.ask('leaves', {text: leaves.text, options});
      figure.show(picture, valueSteps(picture.nodes, {players: ['MAX', 'MIN'], valueIn: 'text', prunes}), 'valued');
    } catch (error) {
      figure.remark.textContent = messageOf(error);
    }
  };
  return draw();
}

/**
 * From a text such as "x = 3, y = max(1, 2)".
 * @param {string} text
 */
function variablesIn(text) {
  return Object.fromEntries(
    text
      .split(/[,;\s]+(?=[^\s,;=()]+\s*=)/)
      .filter(part => part.trim())
      .map(part => {
        const [name, ...value] = part.split('=');
        return [name.trim(), value.join('=').replace(/[,;\s]+$/, '')];
      }),
  );
}

/**
 * @param {HTMLElement} pane
 * @param {Context} context
 */
export function showExpression(pane, {state: {expression}, engines, save}) {
  const fields = new Fields(pane, expression, () => {
    save();
    draw();
  });
  fields.input('text', 'Expression');
  fields.input('variables', 'Variables', {type: 'text', placeholder: 'a = 1, b = 2'});
  fields.select('order', 'Step through', {
    prefix: 'Preorder (prefix)',
    infix: 'Inorder (infix)',
    postfix: 'Postorder (postfix)',
  });
  const list = add(pane, 'dl', {className: 'traversals'});
  const figure = new Figure(pane, 'expression');
  const draw = async () => {
    try {
      const answer = await engines.quick.ask('expression', {
        text: expression.text,
        variables: variablesIn(expression.variables),
        options: {time: '5s'},
      });
      const value =
        answer.value === null
          ? `none without ${answer.unset.join(', ')}`
          : `${answer.value}${answer.approximate ? ' (approximate)' : ''}`;
      list.replaceChildren();
      for (const [name, text] of [
        ['Prefix', answer.prefix],
        ['Infix', answer.infix],
        ['Postfix', answer.postfix],
        ['Value', value],
        ['Note', answer.remarks.join(' ')],
      ]) {
        if (!text) continue;
        add(list, 'dt', {textContent: name, className: 'note'});
        add(list, 'dd', {textContent: text});
      }
      figure.show(answer, traversalSteps(answer.nodes, expression.order), 'tinted');
    } catch (error) {
      list.replaceChildren();
      figure.remark.textContent = messageOf(error);
    }
  };
  return draw();
}
