// The playground: joins the editor, the engine and the panes.
import {add, addButton, counted, find} from '../../src/draw/page/dom.js';
import {Stopped, messageOf, startEngines} from '../player/engine.js';
import {listLevels, onPick} from '../player/menus.js';
import {Player} from '../player/player.js';
import {addBoardDownload, showReport, showSolution} from './answers.js';
import {download} from './download.js';
import {Editor} from './editor.js';
import {showExpression, showLeaves} from './exercises.js';
import {showParameters} from './fields.js';
import {watch} from './progress.js';
import {freshState, loadState, saveSoon, saveState} from './state.js';
import {showTree} from './tree.js';
/** @import {Answers, Description, Level, Source} from '../../bindings/web/calls.js' */
/** @import {Engines} from '../player/engine.js' */
/** @import {State} from './state.js' */

/** @typedef {{state: State, engines: Engines, save: () => void}} Context */
/** @typedef {{source: Source, about: Description, levels: Level[]}} Loaded Rules that have no fault. */

const FIRST_EXAMPLE = 'tictactoe';
const LARGEST_FILE = 4 << 20;
const TYPING_PAUSE = 250;
const EXERCISES = new Map([
  ['leaves', showLeaves],
  ['expression', showExpression],
]);
const ANSWERS = new Map([
  ['solve', showSolution],
  ['tree', showTree],
  ['report', showReport],
]);

/** @param {string} text */
function notify(text) {
  find('#notice', HTMLElement).textContent = text;
}

class Playground {
  state = freshState();
  /** @type {Loaded | undefined} */
  loaded;
  menu = find('#catalog', HTMLSelectElement);
  levels = find('#levels', HTMLSelectElement);
  /** Counts loads, so that one which is overtaken is dropped. */
  #loads = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;

  /**
   * @param {Engines} engines
   * @param {Answers['catalog']['models']} catalog
   */
  constructor(engines, catalog) {
    this.engines = engines;
    this.catalog = catalog;
    this.editor = new Editor(find('#editor', HTMLElement), rules => this.edit({rules}));
    this.player = new Player(find('#play', HTMLElement), engines, this.save);
    addBoardDownload(this.player.panel.table, this, () => this.loaded);
    for (const [label, isGame] of /** @type {const} */ ([
      ['Puzzles', false],
      ['Games', true],
    ])) {
      add(this.menu, 'optgroup', {label}).append(
        ...catalog.filter(({game}) => game === isGame).map(({name}) => new Option(name)),
      );
    }
    watch(engines.search);
    this.#listen();
  }

  save = () => saveSoon(this.state);

  async resume() {
    const saved = await loadState().catch(() =>
      notify('This link is damaged or cut short, so here is an example instead.'),
    );
    this.state = saved ?? {...freshState(), rules: this.example(FIRST_EXAMPLE)};
    await this.load();
  }

  /** @param {string} name */
  example(name) {
    return this.catalog.find(model => model.name === name)?.rules ?? '';
  }

  /**
   * Other rules, or another pack. The browser's Back button returns to these.
   * @param {Partial<State>} change
   */
  async replace(change) {
    const {settings, pack, level, match, tree} = freshState();
    const tab = EXERCISES.has(this.state.tab) ? 'play' : this.state.tab;
    this.state = {...this.state, settings, pack, level, match, tree, tab, ...change};
    saveState(this.state, true);
    await this.load();
  }

  /** @param {Partial<State>} change It makes another problem, so play starts again. */
  edit(change) {
    Object.assign(this.state, change).match.path = [];
    this.save();
    ++this.#loads;
    this.player.close();
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.load(), TYPING_PAUSE);
  }

  /** @returns {Promise<Loaded>} */
  async #bind() {
    const {rules, settings, pack, level} = this.state;
    const {quick} = this.engines;
    // A line end keeps a single word from being taken for a name from the catalog.
    const plain = {rules: rules.includes('\n') ? rules : `${rules}\n`, settings: {...settings}};
    const {levels} = await (pack
      ? quick.ask('split', {source: plain, text: pack})
      : quick.ask('describe', {source: plain}));
    listLevels(this.levels, levels, level);
    const source = {...plain, position: 'level' in settings && !pack ? null : levels[level]?.text};
    return {source, about: await quick.ask('describe', {source}), levels};
  }

  async load() {
    const {state} = this;
    const load = ++this.#loads;
    const parameters = find('#parameters', HTMLElement);
    this.editor.set(state.rules);
    this.menu.value = this.catalog.find(({rules}) => rules === state.rules)?.name ?? '';
    const [loaded, error] = await this.#bind().then(
      bound => [bound, undefined],
      cause => [undefined, cause],
    );
    if (load !== this.#loads) return;
    this.loaded = loaded;
    this.editor.underline(error);
    find('#fault', HTMLElement).textContent = error ? messageOf(error) : '';
    find('#save', HTMLButtonElement).disabled = !loaded;
    // A setting that is at fault must stay within reach, even if its parameter has gone.
    const shown = this.loaded?.about.parameters ?? Object.keys(state.settings).map(name => ({name, value: ''}));
    const pickedByLevel = this.loaded?.source.position ? shown[0]?.name : undefined;
    if (
      loaded ||
      shown.some(({name}) => !parameters.querySelector(`[title="${CSS.escape(name)}"]`)) ||
      parameters.children.length === 0
    ) {
      showParameters(
        parameters,
        shown.filter(({name}) => name !== pickedByLevel),
        state.settings,
        () => this.edit({}),
      );
    }
    await this.showTab();
  }

  async showTab() {
    const {state, loaded} = this;
    const isNarrow = find('[data-tab=rules][role=tab]', HTMLElement).offsetParent !== null;
    const name = EXERCISES.has(state.tab) || ANSWERS.has(state.tab) ? state.tab : 'play';
    document.body.dataset.tab = state.tab === 'rules' && isNarrow ? 'rules' : name;
    for (const tab of document.querySelectorAll('nav button'))
      tab.ariaSelected = String(tab.getAttribute('data-tab') === document.body.dataset.tab);
    for (const other of document.querySelectorAll('section.pane')) other.toggleAttribute('hidden', other.id !== name);
    this.player.close();
    this.engines.search.stop();
    let pane = find(`#${name}`, HTMLElement);
    pane.classList.toggle('stale', !loaded && !EXERCISES.has(name));
    if (name === 'play' && loaded) this.player.open(loaded.source, loaded.about, state.match);
    if (name === 'play' || (!loaded && !EXERCISES.has(name))) return;
    // An answer that comes too late goes to the old pane, which nobody sees.
    pane.replaceWith((pane = /** @type {HTMLElement} */ (pane.cloneNode())));
    try {
      await (EXERCISES.get(name)?.(pane, this) ?? (loaded && ANSWERS.get(name)?.(pane, this, loaded)));
    } catch (error) {
      add(pane, error instanceof Stopped ? 'p' : 'pre', {
        className: error instanceof Stopped ? 'answer' : 'fault',
        textContent: messageOf(error),
      });
      if (error instanceof Stopped) addButton(add(pane, 'p'), 'Start again', () => this.showTab());
      else if (pane.isConnected) this.editor.underline(error);
    }
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (!file) return;
    try {
      if (file.size > LARGEST_FILE) throw new Error(`it is past the limit of ${LARGEST_FILE >> 20} MB`);
      const {quick} = this.engines;
      const {text, isRules} = await quick.ask('file', {file: new Uint8Array(await file.arrayBuffer())});
      if (isRules || /\.(rules|tws)$/i.test(file.name)) {
        notify('');
        await this.replace({rules: text});
        return;
      }
      const isSokoban = /\.(xsb|sok|slc)$/i.test(file.name) && !/^notation sokoban/m.test(this.state.rules);
      const rules = isSokoban ? this.example('sokoban') : this.state.rules;
      const {levels} = await quick.ask('split', {source: {rules, settings: {}}, text});
      const tries = levels
        .slice(0, 5)
        .map(level => quick.ask('describe', {source: {rules, settings: {}, position: level.text}}));
      await Promise.any(tries).catch(() => tries[0]);
      notify(`${file.name}: ${counted(levels.length, 'level')}.`);
      await this.replace({rules, pack: text});
    } catch (error) {
      notify(`${file.name} is neither rules nor a pack of levels for these rules: ${messageOf(error).split('\n')[0]}`);
    }
  }

  async share() {
    await saveState(this.state);
    await navigator.clipboard?.writeText(location.href).catch(() => {});
    notify(
      'The address of this page now holds the rules and the position. If your browser allows it, it has been copied.',
    );
  }

  async savePage() {
    if (!this.loaded) return;
    const {source, about, levels} = this.loaded;
    const setup = {
      source,
      side: about.game ? this.state.match.side : null,
      levels: levels.length > 1 ? levels : undefined,
    };
    const attribute = JSON.stringify(setup).replace(/[&"<>]/g, sign => `&#${sign.charCodeAt(0)};`);
    const blank = await (await fetch('saved.html')).text();
    download(
      `${about.name}.html`,
      'text/html',
      blank.replace('{{setup}}', () => attribute),
    );
  }

  #listen() {
    const picker = find('#file', HTMLInputElement);
    for (const tab of document.querySelectorAll('nav button')) {
      tab.addEventListener('click', () => {
        this.state.tab = tab.getAttribute('data-tab') ?? '';
        this.save();
        this.showTab();
      });
    }
    onPick(this.menu, () => {
      notify('');
      if (this.menu.value) this.replace({rules: this.example(this.menu.value)});
    });
    onPick(this.levels, () => this.edit({level: this.levels.selectedIndex}));
    find('#open', HTMLElement).onclick = () => picker.click();
    picker.onchange = () => this.open(picker.files?.[0]).then(() => Object.assign(picker, {value: ''}));
    find('#share', HTMLElement).onclick = () => this.share();
    find('#save', HTMLElement).onclick = () => this.savePage().catch(error => notify(messageOf(error)));
    find('#notice', HTMLElement).onclick = () => notify('');
    addEventListener('dragover', event => event.preventDefault());
    addEventListener('drop', event => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.open(event.dataTransfer.files[0]);
    });
    addEventListener('popstate', () => this.resume());
  }
}

try {
  const engines = startEngines(
    await WebAssembly.compile(await (await fetch('ramify.wasm')).arrayBuffer()),
    'worker.js',
  );
  const playground = new Playground(engines, (await engines.quick.ask('catalog')).models);
  notify('');
  await playground.resume();
} catch (error) {
  notify(`The playground could not start: ${messageOf(error)}`);
}
