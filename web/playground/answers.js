// The panes with the solution and the designer's report.
import {add, addButton, counted} from '../../src/draw/page/dom.js';
import {showFilm} from '../../src/draw/page/stepper.js';
import {gameVerdict} from '../../src/explore/page/verdict.js';
import {enliven} from '../../src/report/page/report.js';
import {scoreOfA} from '../player/score.js';
import {download} from './download.js';
/** @import {Description, Result} from '../../bindings/web/calls.js' */
/** @import {Context, Loaded} from './main.js' */

/**
 * @param {Result} answer
 * @param {Description} about
 * @param {string} mover
 */
function verdictOf(answer, {game, scored, chance}, mover) {
  if (answer.status === 'stopped') {
    const advice = answer.reason.includes('memory')
      ? ' A browser has little; the ramify program can use more, and the disk.'
      : '';
    return `Stopped: ${answer.reason}.${answer.at_least ? ` Any solution costs at least ${answer.at_least}.` : ''}${advice}`;
  }
  if (answer.status === 'unsolvable') return `Unsolvable: ${answer.reason}.`;
  const best = answer.best ? ` Best move: ${answer.best}.` : '';
  if (chance) {
    const expected =
      answer.expected === null
        ? ''
        : `, and an expected ${game ? 'score' : 'cost'} of ${Number(answer.expected.toFixed(6))}`;
    return `Best play gives ${game ? `${mover} ` : ''}a chance of ${Number(answer.probability.toFixed(6))} to ${game ? 'win' : 'reach the goal'}${expected}.${best}`;
  }
  if (!game) {
    const cost = answer.cost === answer.length ? '' : `, at a cost of ${answer.cost}`;
    return `Solved in ${counted(answer.length, 'move')}${cost}: ${answer.optimal ? 'proved to be the best' : 'not proved to be the best'}.`;
  }
  return `With best play: ${gameVerdict(scoreOfA(answer, mover), answer.plies, scored)}.${best}`;
}

/**
 * @param {HTMLElement} pane
 * @param {Context} context
 * @param {Loaded} loaded
 */
export async function showSolution(
  pane,
  {
    state: {
      match: {path},
    },
    engines,
  },
  {source, about},
) {
  const verdict = add(pane, 'p', {className: 'answer', role: 'status'});
  if (path.length > 0)
    add(pane, 'p', {
      className: 'note',
      textContent: `From the position after the ${counted(path.length, 'move')} in Play.`,
    });
  const {movers} = await engines.quick.ask('view', {source, path});
  const {answer, film} = await engines.search.ask('solution', {
    source,
    path,
    options: {line: about.game && !about.chance},
  });
  verdict.textContent = verdictOf(answer, about, movers[path.length]);
  if (film) showFilm(add(pane, 'div'), film);
  const {positions, seconds, algorithm} = answer.stats;
  const assumed = answer.assumes?.length ? ` Hints assumed true: ${answer.assumes.join(', ')}.` : '';
  add(pane, 'p', {
    className: 'note',
    textContent: `${counted(positions, 'position')} in ${seconds.toFixed(2)} s, by ${algorithm}.${assumed}`,
  });
  const details = add(pane, 'details');
  add(details, 'summary', {textContent: 'As JSON'});
  details.ontoggle = () =>
    details.querySelector('pre') ?? add(details, 'pre', {textContent: JSON.stringify(answer, null, 2)});
}

/**
 * @param {HTMLElement} pane
 * @param {Context} context
 * @param {Loaded} loaded
 */
export async function showReport(pane, {engines}, {source, levels}) {
  const call = levels.length > 1 ? {levels, options: {time: '2s'}} : {options: {time: '60s'}};
  const {html} = await engines.search.ask('report', {source, ...call});
  pane.append(...new DOMParser().parseFromString(html, 'text/html').body.children);
  enliven(pane);
  // The address holds the playground's state, so a link within the report must leave it alone.
  for (const link of pane.querySelectorAll('a')) {
    link.onclick = event => {
      event.preventDefault();
      pane.querySelector(link.hash)?.scrollIntoView();
    };
  }
}

/**
 * @param {HTMLElement} parent
 * @param {Context} context
 * @param {() => Loaded | undefined} loaded
 */
export function addBoardDownload(parent, context, loaded) {
  addButton(parent, 'Download SVG', async () => {
    const {svg} = await context.engines.quick.ask('board', {source: loaded()?.source, path: context.state.match.path});
    download(`${loaded()?.about.name}.svg`, 'image/svg+xml', svg);
  }).className = 'download';
}
