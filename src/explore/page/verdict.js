// The words for a position's value. The tree and the list of moves both use them, so their numbers agree.
import {counted} from '../../draw/page/dom.js';

export const PLAYERS = ['A', 'B'];
export const KEY =
  'Values are under best play. Beside a move stands the value of the position that it leads to, ' +
  'so a count of moves is what is left after it. In a game, both players\u2019 moves count.';

/**
 * @param {number | null} score A's.
 * @param {number | null} plies To the end of the game.
 * @param {boolean} isScored
 */
export function gameVerdict(score, plies, isScored) {
  if (score === null) return 'not known';
  if (score === 0) return 'draw';
  const wins = `${PLAYERS[score > 0 ? 0 : 1]} wins`;
  if (isScored) return `${wins} by ${Math.abs(score)}`;
  return plies ? `${wins} in ${counted(plies, 'move')}` : wins;
}

/** @param {number | null} score A's. */
export function gameTint(score) {
  return score === null ? '' : ['second', 'even', 'first'][Math.sign(score) + 1];
}
