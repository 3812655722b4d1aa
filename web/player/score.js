// A game's value in the engine's JSON is the mover's, and the pages speak of A's.
/** @import {Result} from '../../bindings/web/calls.js' */

/**
 * @param {Result} value
 * @param {string | undefined} mover
 */
export function scoreOfA(value, mover) {
  return (value.score ?? ['loss', 'draw', 'win'].indexOf(value.value) - 1) * (mover === 'A' ? 1 : -1);
}
