// The pane with a game's tree or a puzzle's search.
import {Stopped, messageOf} from '../player/engine.js';
import {Fields} from './fields.js';
import {Figure} from './figure.js';
import {valueSteps, visitSteps} from './steps.js';
/** @import {Description, Options} from '../../bindings/web/calls.js' */
/** @import {Context, Loaded} from './main.js' */

/** Without a depth, a tree goes as deep as can be read. */
const MOST_NODES = 50;
const DEEPEST = 30;

/**
 * @param {Description} about
 * @returns {Record<string, [title: string, options: Options]>}
 */
function kindsFor({game, chance}) {
  if (chance) return {usual: ['Expectimax', {values: true}], plain: ['Moves only', {}]};
  if (!game)
    return {
      usual: ['Breadth first', {algorithm: 'bfs'}],
      dfs: ['Depth first', {algorithm: 'dfs'}],
      astar: ['A*', {algorithm: 'astar'}],
    };
  return {
    usual: ['Minimax', {values: true}],
    prune: ['Alpha-beta', {alpha_beta: true}],
    strategy: ['A strategy', {values: true, strategy: true}],
    plain: ['Moves only', {}],
  };
}

/**
 * @param {HTMLElement} pane
 * @param {Context} context
 * @param {Loaded} loaded
 */
export function showTree(pane, {state: {tree, match}, engines: {search}, save}, {source, about}) {
  const kinds = kindsFor(about);
  const fields = new Fields(pane, tree, () => {
    save();
    search.stop();
    draw();
  });
  fields.select('kind', 'Show', Object.fromEntries(Object.entries(kinds).map(([name, [title]]) => [name, title])));
  fields.input('depth', 'Depth', {type: 'number', min: '0', placeholder: 'to fit'});
  if (!about.chance) fields.input('fold', 'Merge symmetric moves', {type: 'checkbox'});
  const figure = new Figure(pane, about.name);
  /** @param {Options} options */
  const ask = options =>
    search.ask('picture', {source, path: match.path, options: {fold: tree.fold && !about.chance, ...options}});

  /** @param {Options} options */
  const fittingDepth = async options => {
    for (let depth = 2, size = 0; depth <= DEEPEST; ++depth) {
      const {length} = (
        await ask({...options, depth}).catch(error => {
          if (error instanceof Stopped) throw error;
          return {nodes: {length: Infinity}};
        })
      ).nodes;
      if (length > MOST_NODES || length === size) return depth - 1;
      size = length;
    }
    return DEEPEST;
  };

  const draw = async () => {
    const [, options] = kinds[tree.kind];
    try {
      const depth = tree.depth || (await fittingDepth({algorithm: options.algorithm}));
      let picture = await ask({...options, depth, time: '10s'});
      const {stopped} = picture;
      if (!picture.svg) picture = await ask({depth});
      const style = {players: ['A', 'B'], valueIn: /** @type {const} */ ('note'), prunes: tree.kind === 'prune'};
      figure.show(
        picture,
        about.game || about.chance ? valueSteps(picture.nodes, style) : visitSteps(picture.nodes),
        '',
      );
      if (stopped && (about.game || about.chance))
        figure.remark.textContent = `The values are left out, as ${stopped}. Play a few moves first, or use Solve.`;
    } catch (error) {
      figure.remark.textContent = messageOf(error);
    }
  };
  return draw();
}
