// The order in which a tree's nodes are shown, and what is said of each. The values are the engine's.
/** @import {PictureNode} from '../../bindings/web/calls.js' */

/** @typedef {{node: number, isDone: boolean, text: string}} Step A node is open until it is done. */

/**
 * Calls `visit` on entering each node, between its children, and on leaving it.
 * @param {PictureNode[]} nodes
 * @param {(node: number, when: 'enter' | 'between' | 'leave') => void} visit
 */
function walk(nodes, visit) {
  /** @type {number[]} */
  const above = [];
  for (let node = 0; node <= nodes.length; ++node) {
    const left = above.splice(nodes[node]?.depth ?? 0).reverse();
    for (const closed of left) visit(closed, 'leave');
    if (node === nodes.length) return;
    if (left.length > 0) visit(above[above.length - 1], 'between');
    above.push(node);
    visit(node, 'enter');
  }
}

/**
 * @param {PictureNode[]} nodes
 * @param {number} node
 */
export function isLeaf(nodes, node) {
  return !(nodes[node + 1]?.depth > nodes[node].depth);
}

/**
 * Minimax, alpha-beta or expectimax: down to each leaf in turn, with the values coming back up.
 * @param {PictureNode[]} nodes
 * @param {{players: string[], valueIn: 'text' | 'note', prunes: boolean}} style
 */
export function valueSteps(nodes, {players, valueIn, prunes}) {
  /** @type {Step[]} */
  const steps = [];
  walk(nodes, (node, when) => {
    const {shape, move, window, faint, cut, depth, [valueIn]: value} = nodes[node];
    const who = shape === 'diamond' ? 'Chance' : players[shape === 'circle' ? 1 : 0];
    const way = depth === 0 ? 'At the root' : move ? `After ${move}` : 'One level down';
    /** @type {(isDone: boolean, text: string) => unknown} */
    const say = (isDone, text) => steps.push({node, isDone, text});
    if (faint) {
      if (when === 'enter')
        say(
          true,
          cut ? `Cut off${move && ` ${move}`}: \u03b1 \u2265 \u03b2 above it, so it cannot change the result.` : '',
        );
    } else if (when === 'enter' && isLeaf(nodes, node)) {
      say(true, `${way}: a leaf${value && `, worth ${value}`}.`);
    } else if (when === 'enter') {
      say(
        false,
        `${way}: ${who} ${shape === 'diamond' ? 'decides' : 'is to move'}${prunes ? `, with ${window.replaceAll('inf', '\u221e')}` : ''}.`,
      );
    } else if (when === 'leave' && !isLeaf(nodes, node)) {
      const rule =
        shape === 'diamond' ? 'takes the mean, weighted by the probabilities' : 'takes the best of what was read';
      say(true, value ? `${who} ${rule}: ${value}.` : `${who} has no more moves here.`);
    }
  });
  return steps;
}

/**
 * A puzzle's search, in the order of its visits.
 * @param {PictureNode[]} nodes
 * @returns {Step[]}
 */
export function visitSteps(nodes) {
  const order = [...nodes.keys()]
    .filter(node => nodes[node].number > 0)
    .sort((one, other) => nodes[one].number - nodes[other].number);
  return order.map(node => {
    const {number, move, note} = nodes[node];
    return {
      node,
      isDone: true,
      text: `Visit ${number}: ${move ? `after ${move}` : 'the start'}${note && ` (${note})`}.`,
    };
  });
}

/**
 * @param {PictureNode[]} nodes
 * @param {string} order prefix, infix or postfix.
 */
export function traversalSteps(nodes, order) {
  /** @type {Step[]} */
  const steps = [];
  const counts = nodes.map(() => 1);
  walk(nodes, (node, when) => {
    if (when === 'between') ++counts[node];
  });
  const written = new Set();
  let text = '';
  walk(nodes, (node, when) => {
    // In infix, a sign with one operand stands before it, but for the factorial.
    const infix = counts[node] > 1 ? 'between' : nodes[node].text === '!' ? 'leave' : 'enter';
    if (when !== ({prefix: 'enter', postfix: 'leave'}[order] ?? infix) || written.has(node)) return;
    written.add(node);
    text = `${text} ${nodes[node].text}`.slice(-200);
    steps.push({node, isDone: true, text});
  });
  return steps;
}
