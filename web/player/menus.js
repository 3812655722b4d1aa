// Menus of examples and of levels.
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

/**
 * A menu that was used by hand gives up the focus, so that the arrow keys go to the board.
 * @param {HTMLSelectElement} menu
 * @param {() => void} action
 */
export function onPick(menu, action) {
  let byHand = false;
  menu.onpointerdown = () => (byHand = true);
  menu.onkeydown = () => (byHand = false);
  menu.onchange = () => {
    if (byHand) menu.blur();
    action();
  };
}
