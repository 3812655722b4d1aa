// A saved page: it holds the engine and one puzzle or game, and its address keeps the match.
import {find} from '../../src/draw/page/dom.js';
import {messageOf, startEngines} from './engine.js';
import {listLevels, onPick} from './menus.js';
import {unpack} from './packing.js';
import {Player} from './player.js';
/** @import {Level, Source} from '../../bindings/web/calls.js' */

/** @typedef {{source: Source, side: string | null, levels?: Level[]}} Setup */

async function start() {
  /** @type {Setup} */
  const setup = JSON.parse(document.body.dataset.setup ?? '');
  const module = await WebAssembly.compile(
    await unpack(find('#engine', HTMLScriptElement).text, Infinity).arrayBuffer(),
  );
  const engines = startEngines(
    module,
    URL.createObjectURL(new Blob([find('#worker', HTMLScriptElement).text], {type: 'text/javascript'})),
  );
  const first = await engines.quick.ask('describe', {source: setup.source});
  const levels =
    setup.levels ??
    (setup.source.position || setup.source.after || 'level' in setup.source.settings ? [] : first.levels);
  const {movers} = await engines.quick.ask('view', {source: setup.source});
  const saved = new URLSearchParams(location.hash.slice(1));
  const match = {
    path: saved.get('moves')?.match(/\d+/g)?.map(Number) ?? [],
    side: ['A', 'B', 'both'].find(side => side === saved.get('side')) ?? setup.side ?? movers[0],
    values: saved.get('values') === 'yes',
  };
  const menu = find('#levels', HTMLSelectElement);
  const player = new Player(find('.player', HTMLElement), engines, () => {
    const {path, side, values} = match;
    history.replaceState(
      null,
      '',
      `#${new URLSearchParams({level: String(menu.selectedIndex), moves: path.join('.'), side, values: values ? 'yes' : 'no'})}`,
    );
  });
  const open = async () => {
    const source = {...setup.source, position: levels[menu.selectedIndex]?.text ?? setup.source.position};
    player.open(source, await engines.quick.ask('describe', {source}), match);
  };
  document.title = find('h1', HTMLElement).textContent = first.name;
  listLevels(menu, levels, Number(saved.get('level')));
  onPick(menu, () => {
    match.path = [];
    open().catch(complain);
  });
  await open();
}

/** @param {unknown} error */
function complain(error) {
  find('h1', HTMLElement).textContent = messageOf(error);
}

start().catch(complain);
