// All that the user has made. The address holds it, so a link shares it and a reload keeps it.
import {pack, unpack} from '../player/packing.js';

const LARGEST = 8 << 20;
/** Browsers ignore a page that rewrites its history at every key. */
const PAUSE = 200;

/** @type {{state: State, timer: ReturnType<typeof setTimeout>} | undefined} */
let unsaved;
let saves = 0;

export function freshState() {
  return {
    rules: '',
    /** @type {Record<string, string>} */
    settings: {},
    pack: '',
    level: 0,
    match: {path: /** @type {number[]} */ ([]), side: 'A', values: false},
    tab: 'play',
    tree: {kind: 'usual', depth: '', fold: true},
    leaves: {text: '[[3, 12, 8], [2, 4, 6], [14, 5, 2]]', method: 'alpha-beta', levels: 'max, chance', min: false},
    expression: {text: '(a + b*c) + ((d*e + f)*g)', variables: '', order: 'postfix'},
  };
}

/** @typedef {ReturnType<typeof freshState>} State */

/**
 * A link may come from anyone, so it gives only the fields that the model has, and only of the same types.
 * @param {any} model
 * @param {any} given
 * @returns {any}
 */
function shapedLike(model, given) {
  if (typeof given !== typeof model || given === null) return model;
  if (Array.isArray(model)) return Array.isArray(given) ? given.filter(Number.isInteger) : model;
  if (typeof model !== 'object') return given;
  const fields = Object.keys(model).length > 0 ? Object.entries(model) : Object.keys(given).map(name => [name, '']);
  return Object.fromEntries(fields.map(([name, value]) => [name, shapedLike(value, given[name])]));
}

/** It also drops an address that is still being worked out. */
function takeUnsaved() {
  const state = unsaved?.state;
  clearTimeout(unsaved?.timer);
  unsaved = undefined;
  ++saves;
  return state;
}

/**
 * Null if the address holds none. Rejects if it is damaged.
 * @returns {Promise<State | null>}
 */
export async function loadState() {
  takeUnsaved();
  // The history's own copy is written at once, and the address a moment later.
  if (!history.state && location.hash.length < 2) return null;
  return shapedLike(freshState(), history.state ?? (await unpack(location.hash.slice(1), LARGEST).json()));
}

/**
 * @param {State} state
 * @param {boolean} isNew The browser's Back button returns to what it replaces.
 */
export async function saveState(state, isNew = false) {
  const earlier = takeUnsaved();
  if (earlier && isNew) history.replaceState(earlier, '');
  const save = saves;
  history[isNew ? 'pushState' : 'replaceState'](state, '');
  const letters = await pack(JSON.stringify(state));
  if (save === saves) history.replaceState(history.state, '', `#${letters}`);
}

/** @param {State} state */
export function saveSoon(state) {
  takeUnsaved();
  unsaved = {state, timer: setTimeout(() => saveState(state), PAUSE)};
}

addEventListener('beforeunload', () => {
  if (unsaved) saveState(unsaved.state);
});
