// The graph of positions that the page holds, and the tree that unfolds from it.
import {counted} from '../../draw/page/dom.js';
import {sceneOf} from '../../draw/page/pieces.js';
import {gameTint, gameVerdict} from './verdict.js';
/** @import {Art, Frame, Scene} from '../../draw/page/pieces.js' */

/**
 * @typedef {[face: number[], caption: number[], placed: number[], mover: number, over: number, score: number | null,
 *   distance: number | null, moves: number[] | null]} Row Texts are numbers in `words`. The moves are triples of
 *   label, position and cost.
 *
 * @typedef {object} Data As explore/page.cpp writes it.
 * @property {string} title
 * @property {string[]} about
 * @property {string[]} remarks
 * @property {boolean} game
 * @property {boolean} scored
 * @property {boolean} exact A puzzle's distances are the true ones, and not only upper bounds.
 * @property {boolean} boardsInTree
 * @property {string[]} words
 * @property {Art} art
 * @property {Row[]} positions
 *
 * @typedef {object} Position
 * @property {string[]} face Its lines in the tree.
 * @property {string[]} lines Those below the board.
 * @property {number[]} placed
 * @property {number} mover
 * @property {boolean} over
 * @property {number | null} score A's. Null is unknown.
 * @property {number | null} distance The plies to the end of a game, or the cost to a puzzle's goal.
 * @property {Move[] | null} moves Null if the page does not hold them.
 *
 * @typedef {{label: string, to: Position, cost: number}} Move
 */

export class Model {
  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    /** @param {number[]} numbers */
    const spelt = numbers => numbers.map(word => data.words[word]);
    /** @type {Position[]} */
    this.positions = data.positions.map(([face, caption, placed, mover, over, score, distance]) => ({
      face: spelt(face),
      lines: spelt(caption),
      placed,
      mover,
      over: Boolean(over),
      score,
      distance,
      moves: null,
    }));
    data.positions.forEach(({7: flat}, number) => {
      this.positions[number].moves =
        flat &&
        Array.from({length: flat.length / 3}, (_, at) => ({
          label: data.words[flat[3 * at]],
          to: this.positions[flat[3 * at + 1]],
          cost: flat[3 * at + 2],
        }));
    });
    this.countsMoves = this.positions.every(({moves}) => !moves || moves.every(move => move.cost === 1));
  }

  /**
   * The first of the best moves. In a puzzle, none at a goal or where no way to one is known.
   * @param {Position} position
   * @returns {Move | undefined}
   */
  bestMove(position) {
    if (!position.moves || position.over) return undefined;
    if (!this.data.game) return stepToGoal(position);
    // The winner hurries and the loser holds out. A move of unknown value comes between a draw and a loss.
    /** @param {Move} move */
    const merit = ({to}) => {
      const score = to.score === null ? -0.5 : to.score * (position.mover === 0 ? 1 : -1);
      return [score, (to.distance ?? 0) * (score > 0 ? -1 : 1)];
    };
    return [...position.moves].sort(
      (one, other) => merit(other)[0] - merit(one)[0] || merit(other)[1] - merit(one)[1],
    )[0];
  }

  /** @param {Position} position */
  tint(position) {
    if (this.data.game) return gameTint(position.score);
    return position.over ? 'first' : '';
  }

  /** @param {Position} position */
  verdict({score, distance, over}) {
    if (this.data.game) return gameVerdict(score, distance, this.data.scored);
    if (over) return 'goal';
    if (distance === null) return this.data.exact ? 'dead end' : 'not known';
    return `${this.data.exact ? '' : 'at most '}${this.countsMoves ? counted(distance, 'move') : `cost ${distance}`} to go`;
  }
}

/**
 * Moves that cost nothing may go round in circles, so among cheapest moves this looks for the nearest progress.
 * @param {Position} start
 */
function stepToGoal(start) {
  /** @type {Map<Position, Move | undefined>} */
  const firstMoves = new Map([[start, undefined]]);
  for (const [position, first] of firstMoves) {
    for (const move of position.moves ?? []) {
      if (move.to.distance === null || move.to.distance + move.cost !== position.distance) continue;
      if (move.cost > 0 || move.to.over) return first ?? move;
      if (!firstMoves.has(move.to)) firstMoves.set(move.to, first ?? move);
    }
  }
  return undefined;
}

/** A node of the tree on screen. One position may hang in it many times. */
export class Branch {
  unfolded = false;
  /** @type {Branch | undefined} Where the page is the opponent: its reply, which alone is shown. */
  reply;
  /** Its column. */
  x = 0;
  /** @type {Branch[] | undefined} */
  #children;

  /**
   * @param {Art} art
   * @param {Position} position
   * @param {Branch} [parent]
   * @param {Move} [move]
   */
  constructor(art, position, parent, move) {
    this.art = art;
    this.position = position;
    this.parent = parent;
    this.move = move;
    /** @type {number} */
    this.depth = parent ? parent.depth + 1 : 0;
    /** @type {boolean} */
    this.repeats = parent?.path().some(branch => branch.position === position) ?? false;
    /** @type {Frame} */
    this.frame = {...position, label: move?.label ?? ''};
    /** @type {Scene} */
    this.scene = sceneOf(art, this.frame, parent?.scene);
  }

  get canUnfold() {
    return Boolean(this.position.moves?.length);
  }

  /** @returns {Branch[]} */
  get children() {
    return (this.#children ??= (this.position.moves ?? []).map(move => new Branch(this.art, move.to, this, move)));
  }

  /** @returns {Branch[]} */
  get shownChildren() {
    if (!this.unfolded) return [];
    return this.reply ? [this.reply] : this.children;
  }

  /** @param {Move | undefined} move */
  after(move) {
    return this.children.find(child => child.move === move);
  }

  /** @returns {Branch[]} From the root to here. */
  path() {
    /** @type {Branch[]} */
    const path = [];
    for (let branch = /** @type {Branch | undefined} */ (this); branch; branch = branch.parent) path.push(branch);
    return path.reverse();
  }

  /** This branch and all that is unfolded below it, parents first. */
  shown() {
    /** @type {Branch[]} */
    const shown = [this];
    for (const branch of shown) branch.shownChildren.forEach(child => shown.push(child));
    return shown;
  }
}
