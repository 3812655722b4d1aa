// A menu of a pack's levels.
/** @import {Level} from '../../bindings/web/calls.js' */

/**
 * @param {HTMLSelectElement} menu
 * @param {Level[]} levels
 * @param {number} chosen
 */
export function listLevels(menu, levels, chosen) {
  menu.hidden = levels.length < 2;
  menu.replaceChildren(
    ...levels.map(({title}, at) => new Option(`Level ${at + 1}${title && `: ${title.slice(0, 60)}`}`)),
  );
  menu.selectedIndex = chosen;
}
