// Makes moves on a board: by clicking, by dragging, and with the keys.
import {addSvg} from './dom.js';
import {centreOf, gestureOf, sceneOf} from './pieces.js';
import {Stage} from './stage.js';
/** @import {Art, Frame, Gesture, Piece, Scene} from './pieces.js' */

/** @typedef {Gesture & {move: number}} Option */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

/**
 * @param {Option[]} options
 * @param {(option: Option) => number} measure
 */
function least(options, measure) {
  return [...options].sort((one, other) => measure(one) - measure(other))[0];
}

/** @param {Option} option */
function reach({shift}) {
  return Math.hypot(...(shift ?? []));
}

export class Board {
  /** @type {Option[]} */
  #options = [];
  /** @type {Option[]} Those that begin where the user has clicked. */
  #chosen = [];
  /** @type {Scene | undefined} */
  #scene;
  /** @type {number | undefined} The key of a piece that stays chosen while the arrow keys move it. */
  #steered;
  #cursor = -1;

  /**
   * @param {HTMLElement} parent
   * @param {(move: number) => void} onMove
   * @param {(moves: number[]) => void} onChoice Gets the moves that the user's first click has left, or none.
   */
  constructor(parent, onMove, onChoice) {
    this.onMove = onMove;
    this.onChoice = onChoice;
    this.stage = new Stage(parent);
    const {element} = this.stage;
    this.marks = addSvg(element, 'g', {class: 'marks'});
    element.tabIndex = 0;
    element.setAttribute('role', 'application');
    element.setAttribute('aria-label', 'The board. Arrow keys move, Enter picks a square, and Escape lets go.');
    element.addEventListener('keydown', event => this.press(event));
    this.#listen();
  }

  /**
   * @param {Art} art
   * @param {Scene} scene
   * @param {Frame[]} moves Those that the user may make now, as the positions that they lead to.
   */
  show(art, scene, moves) {
    this.stage.show(art, scene);
    this.#scene = scene;
    this.#options =
      art.squares.length === 0
        ? []
        : moves.map((frame, move) => ({...gestureOf(art, sceneOf(art, frame, scene)), move}));
    const steered = this.#options.filter(({piece}) => piece && piece.key === this.#steered);
    if (steered.length > 0) this.#cursor = steered[0].from[0];
    this.#choose(steered);
  }

  /**
   * Points to a move without making it.
   * @param {number} move
   */
  suggest(move) {
    this.#choose([]);
    this.#mark(this.#options.filter(option => option.move === move));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const heading = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !this.stage.art?.squares.length) return;
    if (heading) {
      if (!this.#steer(heading)) this.#moveCursor(heading);
    } else if (event.key === 'Enter' || event.key === ' ') {
      const [action] = this.#options.filter(option => !option.heading);
      const isOnlyOther =
        this.#options.length > 1 && this.#options.every(option => option.heading || option === action);
      if (this.#cursor >= 0) this.#click(this.#cursor);
      else if (action && isOnlyOther) this.onMove(action.move);
    } else if (event.key === 'Escape') {
      this.#choose([]);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {Option[]} options */
  #choose(options) {
    this.#chosen = options;
    if (options.length === 0) this.#steered = undefined;
    this.#mark(options);
    this.onChoice(options.map(({move}) => move));
  }

  /** @param {Option[]} options */
  #mark(options) {
    const {art} = this.stage;
    this.marks.replaceChildren();
    if (!art) return;
    this.stage.outline(this.marks, [...new Set(options.flatMap(({from}) => from))], 'chosen');
    for (const square of new Set(options.flatMap(({to}) => to))) {
      const [cx, cy] = centreOf(art, square);
      if (!options[0].from.includes(square)) addSvg(this.marks, 'circle', {class: 'reachable', cx, cy, r: 6});
    }
    if (art.squares[this.#cursor]) this.stage.outline(this.marks, [this.#cursor], 'cursor');
  }

  /**
   * The options that have the square at that end. Any square of a pile counts.
   * @param {Option[]} options
   * @param {'from' | 'to'} end
   * @param {number} square
   */
  #touching(options, end, square) {
    const {piles, columns} = this.stage.art ?? {piles: '', columns: 1};
    /** @param {number} other */
    const pile = other => (piles === 'rows' ? Math.floor(other / columns) : other % columns);
    const exact = options.filter(option => option[end].includes(square));
    if (!piles || (piles === 'rows' && exact.length > 0)) return exact;
    return options.filter(option => option[end].some(other => pile(other) === pile(square)));
  }

  /** @param {number} square */
  #click(square) {
    this.#steered = undefined;
    const isChosen = this.#touching(this.#chosen, 'from', square).length > 0;
    const ending = isChosen ? [] : this.#touching(this.#chosen, 'to', square);
    const beginning = isChosen ? [] : this.#touching(this.#options, 'from', square);
    const arriving = isChosen ? [] : this.#touching(this.#options, 'to', square);
    const meant = [ending, beginning, arriving].find(options => options.length > 0) ?? [];
    if (meant.length > 0 && meant.every(({taken}) => taken > 0) && this.stage.art?.piles === 'rows') {
      this.onMove(least(meant, ({taken}) => taken).move);
    } else if (meant.length === 1 || (meant === ending && !this.stage.art?.piles && meant.every(({piece}) => piece))) {
      this.onMove(least(meant, reach).move);
    } else {
      this.#choose(meant);
    }
  }

  /**
   * Moves the chosen piece that way, or the player, or whatever alone can go that way. False if keys mean no move here.
   * @param {number[]} heading
   */
  #steer(heading) {
    /** @param {Option[]} options */
    const thatWay = options => options.filter(option => String(option.heading) === String(heading));
    const walker = this.stage.art?.roams ? this.#scene?.pieces.find(({glyph}) => glyph.text === '@') : undefined;
    if (this.#chosen.some(option => option.heading)) {
      const option = least(thatWay(this.#chosen), reach);
      this.#steered = option?.piece?.key;
      if (option) this.onMove(option.move);
      // It may have to go round a corner, which the cursor can.
      return Boolean(option);
    }
    if (walker) {
      this.#walk(walker, heading, thatWay(this.#options));
      return true;
    }
    const headings = this.#options.map(option => String(option.heading));
    const pieces = new Set(this.#options.map(({piece}) => piece?.key));
    const holes = new Set(this.#options.map(({to}) => String(to)));
    const isDirect =
      new Set(headings).size === headings.length &&
      this.#options.some(option => option.heading) &&
      (pieces.size === 1 || holes.size === 1 || pieces.has(undefined));
    if (isDirect && thatWay(this.#options).length > 0) this.onMove(thatWay(this.#options)[0].move);
    return isDirect;
  }

  /**
   * @param {Piece} walker
   * @param {number[]} heading
   * @param {Option[]} pushes
   */
  #walk(walker, [x, y], pushes) {
    const {art} = this.stage;
    const next = walker.square + x + y * (art?.columns ?? 0);
    const push = pushes.find(({from}) => from.includes(next));
    if (push) {
      this.onMove(push.move);
    } else if (art?.squares[next]?.[3] === false && !this.#scene?.pieces.some(({square}) => square === next)) {
      this.stage.put(Object.assign(walker, {square: next}));
    }
  }

  /** @param {number[]} heading */
  #moveCursor([x, y]) {
    const {squares, columns} = this.stage.art ?? {squares: [], columns: 1};
    const column = (this.#cursor % columns) + x;
    const next = this.#cursor + x + y * columns;
    if (!squares[this.#cursor]) this.#cursor = this.#options[0]?.from[0] ?? squares.findIndex(Boolean);
    else if (column >= 0 && column < columns && squares[next]) this.#cursor = next;
    this.#choose(this.#chosen);
  }

  /** @param {MouseEvent} event */
  #pointOf(event) {
    const {x, y} = new DOMPoint(event.x, event.y).matrixTransform(this.stage.element.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** @param {number[]} point */
  #squareAt([x, y]) {
    const distances =
      this.stage.art?.squares.map(square => (square ? Math.hypot(square[0] - x, square[1] - y) : Infinity)) ?? [];
    const nearest = Math.min(...distances);
    return nearest < 30 || this.stage.art?.piles ? distances.indexOf(nearest) : -1;
  }

  /**
   * @param {Option[]} options Those that begin where the drag did.
   * @param {number[]} end
   * @param {number[]} dragged
   */
  #drop(options, end, [x, y]) {
    const heading = Math.abs(x) > Math.abs(y) ? [Math.sign(x), 0] : [0, Math.sign(y)];
    /** @param {Option} option */
    const miss = ({shift}) => (shift ? Math.hypot(shift[0] - x, shift[1] - y) : Infinity);
    const nearest = least(options, miss);
    const landing = this.#touching(options, 'to', this.#squareAt(end));
    const thatWay = options.filter(option => String(option.heading) === String(heading));
    if (nearest && !this.stage.art?.piles && miss(nearest) < Math.hypot(x, y)) this.onMove(nearest.move);
    else if (landing.length === 1) this.onMove(landing[0].move);
    else if (Math.hypot(x, y) < 20) return;
    else if (thatWay.length === 1) this.onMove(thatWay[0].move);
    else if (options.length === 0 && this.#chosen.length === 0) this.#steer(heading);
    else this.#choose(landing);
  }

  #listen() {
    const {element} = this.stage;
    /** @type {{start: number[], options: Option[], isDrag: boolean} | undefined} */
    let grip;
    /** @param {number[]} start @param {MouseEvent} event */
    const since = (start, event) => this.#pointOf(event).map((at, axis) => at - start[axis]);
    /** @param {number[]} [held] */
    const carry = held => grip?.options[0]?.piece && this.stage.put(grip.options[0].piece, held);
    element.addEventListener('pointerdown', event => {
      const start = this.#pointOf(event);
      grip = {start, options: this.#touching(this.#options, 'from', this.#squareAt(start)), isDrag: false};
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener('pointermove', event => {
      if (!grip || !element.hasPointerCapture(event.pointerId)) return;
      grip.isDrag ||= Math.hypot(...since(grip.start, event)) > 8;
      if (grip.isDrag) carry(since(grip.start, event));
    });
    element.addEventListener('pointercancel', () => carry());
    element.addEventListener('pointerup', event => {
      if (!grip?.isDrag) return;
      carry();
      this.#drop(grip.options, this.#pointOf(event), since(grip.start, event));
    });
    // The second click of a double click would make a second move.
    element.addEventListener('click', event => {
      if (grip?.isDrag || event.detail > 1) return;
      this.#cursor = -1;
      this.#click(this.#squareAt(this.#pointOf(event)));
    });
  }
}
