// Plays a puzzle, or a game against the engine, with undo and hints.
import {add, addButton, counted} from '../../src/draw/page/dom.js';
import {scenesOf} from '../../src/draw/page/pieces.js';
import {Panel} from '../../src/explore/page/panel.js';
import {KEY, gameTint, gameVerdict} from '../../src/explore/page/verdict.js';
import {Stopped, messageOf} from './engine.js';
import {scoreOfA} from './score.js';
/** @import {Choice, Description, Result, Source, View} from '../../bindings/web/calls.js' */
/** @import {Scene} from '../../src/draw/page/pieces.js' */
/** @import {Engines} from './engine.js' */

/** @typedef {{path: number[], side: string, values: boolean}} Match The side is the user's: A, B or both. */

const THINKING = {time: '5s'};
/** The opponent may go on moving again for ever. */
const MOST_REPLIES = 200;
const PAUSE = 300;

/** @param {Choice} choice */
function roll({outcomes}) {
  let left = Math.random();
  return (outcomes.find(({probability}) => (left -= probability) < 0) ?? outcomes[0]).place;
}

/** @param {string} text */
function sentence(text) {
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

export class Player {
  /** @type {{source: Source, about: Description, match: Match} | undefined} */
  #game;
  /** @type {View | undefined} Only while the user may move. */
  #view;
  /** @type {string[]} */
  #movers = [];
  /** @type {{path: number[], scenes: Scene[]}} Kept so that each piece stays the same piece. */
  #shown = {path: [], scenes: []};
  /** Counts changes, so that an answer which comes too late is dropped. */
  #turn = 0;
  /** @type {Promise<unknown>} */
  #searching = Promise.resolve();

  /**
   * @param {HTMLElement} parent
   * @param {Engines} engines
   * @param {() => void} onChange The match has changed.
   */
  constructor(parent, engines, onChange) {
    this.engines = engines;
    this.onChange = onChange;
    this.panel = new Panel(parent, move => this.#play(move));
    const {buttons} = this.panel;
    this.outlook = add(buttons, 'p', {className: 'outlook', role: 'status'});
    addButton(buttons, 'Restart', () => this.#change({path: []})).id = 'restart';
    this.undo = Object.assign(
      addButton(buttons, 'Undo', () => this.#takeBack()),
      {id: 'undo'},
    );
    this.hint = Object.assign(
      addButton(buttons, 'Hint', () => this.#guard(() => this.#advise(true))),
      {id: 'hint'},
    );
    this.side = add(buttons, 'select', {
      id: 'side',
      ariaLabel: 'Your side',
      onchange: () => this.#change({side: this.side.value}),
    });
    this.side.append(new Option('You play A', 'A'), new Option('You play B', 'B'), new Option('You play both', 'both'));
    const label = add(buttons, 'label');
    this.values = add(label, 'input', {
      id: 'values',
      type: 'checkbox',
      onchange: () => this.#change({values: this.values.checked}),
    });
    label.append(' Values');
    document.addEventListener('keydown', event => {
      const isOnButton = event.target instanceof HTMLButtonElement && !['Enter', ' '].includes(event.key);
      const isFree = event.target === document.body || isOnButton;
      if (isFree && parent.offsetParent) this.panel.board.press(event);
    });
  }

  /**
   * @param {Source} source
   * @param {Description} about
   * @param {Match} match It is changed as play goes on.
   */
  open(source, about, match) {
    if (source !== this.#game?.source) this.#shown = {path: [], scenes: []};
    this.#game = {source, about, match};
    this.side.hidden = !about.game;
    this.side.value = match.side;
    this.values.checked = match.values;
    this.panel.explain([
      about.description.replaceAll('\n', ' '),
      ...about.about,
      ...about.notes,
      about.game && !about.chance ? KEY : '',
    ]);
    this.#change({});
  }

  /** Drops whatever is under way. */
  close() {
    ++this.#turn;
    this.#view = undefined;
  }

  /** @param {Partial<Match>} change */
  #change(change) {
    if (!this.#game) return;
    Object.assign(this.#game.match, change);
    this.close();
    this.onChange();
    this.#guard(() => this.#refresh());
  }

  /** @param {() => Promise<void>} work */
  async #guard(work) {
    const turn = this.#turn;
    try {
      await work();
    } catch (error) {
      if (turn !== this.#turn) return;
      this.outlook.textContent = messageOf(error);
      this.outlook.classList.toggle('fault', !(error instanceof Stopped));
      this.undo.disabled = false;
    }
  }

  /** @param {number} move */
  #play(move) {
    if (this.#view && this.#game) this.#change({path: [...this.#game.match.path, roll(this.#view.choices[move])]});
  }

  /** @param {string | undefined} mover */
  #isUsers(mover) {
    return !this.#game?.about.game || [mover, 'both'].includes(this.#game.match.side);
  }

  #lastOwnMove() {
    return this.#movers.slice(0, this.#game?.match.path.length).findLastIndex(mover => this.#isUsers(mover));
  }

  #takeBack() {
    this.#change({path: this.#game?.match.path.slice(0, Math.max(0, this.#lastOwnMove()))});
  }

  /**
   * Searches wait for one another, and one that is no longer wanted by then is never begun. Null if it is too late.
   * @template {'advise' | 'solve'} Verb
   * @param {Verb} verb
   * @param {import('../../bindings/web/calls.js').Options} options
   */
  async #search(verb, options) {
    const turn = this.#turn;
    const call = {source: this.#game?.source, path: this.#game?.match.path, options};
    const asked = this.#searching.then(() => (turn === this.#turn ? this.engines.search.ask(verb, call) : null));
    this.#searching = asked.catch(() => {});
    const answer = await asked;
    return turn === this.#turn ? answer : null;
  }

  async #refresh() {
    if (!this.#game) return;
    const {source, about, match} = this.#game;
    const turn = this.#turn;
    const view = await this.engines.quick.ask('view', {source, path: match.path});
    if (turn !== this.#turn) return;
    this.#movers = view.movers;
    const replies = match.path.length - 1 - this.#lastOwnMove();
    const isOwn = this.#isUsers(view.movers.at(-1)) || replies >= MOST_REPLIES;
    const same = [...match.path, -1].findIndex((place, at) => place !== this.#shown.path[at]);
    this.#shown = {path: match.path, scenes: scenesOf(view, this.#shown.scenes.slice(0, same + 1))};
    this.#view = isOwn ? view : undefined;
    this.panel.show(
      view.art,
      this.#shown.scenes[match.path.length],
      this.#view?.choices ?? [],
      view.frames.slice(1).map(({label}) => label),
    );
    this.panel.status.textContent = this.#status(view, about, match);
    this.undo.disabled = this.#lastOwnMove() < 0;
    this.hint.disabled = view.over || !this.#view?.choices.length;
    this.outlook.classList.remove('fault');
    if (replies === 0 || !isOwn) this.outlook.textContent = '';
    if (view.over || view.choices.length === 0) return;
    if (!isOwn) await this.#reply(view);
    else if (match.values) await (about.game ? this.#rate(view, about) : this.#advise(false));
  }

  /**
   * @param {View} view
   * @param {Description} about
   * @param {Match} match
   */
  #status({over, score, cost, movers, choices, frames}, about, {path, side}) {
    const mover = movers.at(-1);
    if (!about.game) {
      const moves = counted(path.length, 'move') + (cost === path.length ? '' : `, at a cost of ${cost}`);
      if (over)
        return path.length === 0 ? 'This is a goal already. Make some moves to mix it up.' : `Solved in ${moves}.`;
      return choices.length === 0
        ? 'There is no move from here.'
        : path.length === 0
          ? 'Your move.'
          : `${moves} so far.`;
    }
    const last =
      path.length > 0 && (about.chance || !this.#isUsers(movers.at(-2)))
        ? `${movers.at(-2)} played ${frames.at(-1)?.label}. `
        : '';
    if (!over)
      return `${last}${mover} ${side === mover ? '(you) to move' : side === 'both' ? 'to move' : 'is thinking'}.`;
    const own = score === 0 || side === 'both' ? '' : score > 0 === (side === 'A') ? ' You win!' : ' You lose.';
    return `${last}Game over: ${gameVerdict(score, 0, about.scored)}.${own}`;
  }

  /** @param {View} view */
  async #reply(view) {
    const turn = this.#turn;
    const [advice] = await Promise.all([
      this.#search('advise', THINKING),
      new Promise(resolve => setTimeout(resolve, PAUSE)),
    ]);
    if (!advice || advice.choice === null || turn !== this.#turn) return;
    this.#change({path: [...(this.#game?.match.path ?? []), roll(view.choices[advice.choice])]});
    if (advice.stopped)
      this.outlook.textContent = `That move is only a guess: ${advice.stopped} before the game was solved.`;
  }

  /** @param {boolean} isHint */
  async #advise(isHint) {
    const choices = this.#view?.choices ?? [];
    if (isHint) this.outlook.textContent = 'Thinking\u2026';
    const advice = await this.#search('advise', isHint && !this.#game?.about.game ? {time: '60s'} : THINKING);
    if (!advice) return;
    const {choice, outlook, stopped} = advice;
    const why = stopped
      ? `${choice === null ? 'the way on is not known' : 'it is only a guess'}, as ${stopped}`
      : outlook;
    this.outlook.textContent = isHint && choice !== null ? `Hint: ${choices[choice].label} (${why}).` : sentence(why);
    if (isHint && choice !== null) this.panel.board.suggest(choice);
  }

  /**
   * @param {View} view
   * @param {Description} about
   */
  async #rate({choices, movers}, about) {
    const answer = await this.#search('solve', {...THINKING, each: true});
    if (!answer) return;
    if (answer.status === 'stopped') {
      this.outlook.textContent = `The values are not known: ${answer.reason}.`;
      return;
    }
    /** @type {(value: Result, made: number) => string} */
    const verdictOf = (value, made) =>
      about.chance
        ? `${movers.at(-1)} wins ${(100 * value.probability).toFixed(1)}%`
        : gameVerdict(scoreOfA(value, movers.at(-1)), value.plies && value.plies - made, about.scored);
    this.outlook.textContent = `With best play: ${verdictOf(answer, 0)}.`;
    this.panel.list(
      choices.map((choice, at) => ({
        ...choice,
        verdict: verdictOf(answer.moves[at], 1),
        tint: about.chance ? '' : gameTint(scoreOfA(answer.moves[at], movers.at(-1))),
        isBest: choice.label === answer.best,
      })),
    );
  }
}
