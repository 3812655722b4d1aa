// Shows a position on its board. Pieces glide to their squares, and the last move is marked.
import {add, addSvg, parseSvg} from './dom.js';
import {carried, centreOf, squaresOf} from './pieces.js';
/** @import {Art, Piece, Scene} from './pieces.js' */

/** A move that changes more squares than this is not marked: the marks would hide it. */
const MOST_MARKED = 12;

/**
 * A still picture, from (0, 0). The art's definitions must be in the page.
 * @param {SVGElement} parent
 * @param {Art} art
 * @param {Piece[]} pieces
 */
export function drawStill(parent, art, pieces) {
  addSvg(parent, 'use', {href: `#${art.ground}`});
  for (const {glyph, square} of pieces) {
    const [x, y] = centreOf(art, square);
    addSvg(parent, 'use', {href: `#${glyph.id}`, x, y});
  }
  addSvg(parent, 'use', {href: `#${art.overlay}`});
}

export class Stage {
  /** @type {Art | undefined} */
  art;
  /** @type {Map<number, SVGElement>} */
  #drawn = new Map();

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.element = addSvg(parent, 'svg', {class: 'board', role: 'img', 'aria-label': 'The position'});
    this.caption = add(parent, 'pre', {className: 'caption'});
    this.definitions = addSvg(this.element, 'defs');
    this.ground = addSvg(this.element, 'use');
    this.shading = addSvg(this.element, 'g', {class: 'shading'});
    this.pieces = addSvg(this.element, 'g', {class: 'pieces'});
    this.overlay = addSvg(this.element, 'use');
    this.labels = addSvg(this.element, 'use');
    this.lastMove = addSvg(this.element, 'g', {class: 'last-move'});
  }

  /**
   * @param {Art} art
   * @param {Scene} scene
   */
  show(art, scene) {
    if (art.definitions !== this.art?.definitions) this.#dress(art);
    this.art = art;
    this.element.style.display = art.squares.length > 0 ? '' : 'none';
    this.caption.textContent = scene.lines.join('\n');
    const stale = new Map(this.#drawn);
    for (const piece of scene.pieces) {
      if (!stale.delete(piece.key)) this.#bring(art, piece, scene.added.includes(piece));
      this.put(piece);
    }
    for (const [key, element] of stale) {
      element.remove();
      this.#drawn.delete(key);
    }
    this.#markMove(art, scene);
  }

  /**
   * Puts a piece on its square, or holds it that far from there.
   * @param {Piece} piece
   * @param {number[]} [held]
   */
  put(piece, held) {
    const element = this.#drawn.get(piece.key);
    if (!element || !this.art) return;
    const [x, y] = centreOf(this.art, piece.square).map((at, axis) => at + (held?.[axis] ?? 0));
    element.classList.toggle('held', Boolean(held));
    element.style.transform = `translate(${x}px, ${y}px)`;
    element.dataset.square = this.art.squares[piece.square]?.[2] || String(piece.square);
  }

  /**
   * @param {SVGElement} layer
   * @param {number[]} squares
   * @param {string} className
   */
  outline(layer, squares, className) {
    const {art} = this;
    if (!art) return;
    for (const square of squares) {
      addSvg(layer, 'path', {class: className, d: art.outline, transform: `translate(${centreOf(art, square)})`});
    }
  }

  /** @param {Art} art */
  #dress(art) {
    this.definitions.replaceChildren(...parseSvg(art.definitions));
    this.element.setAttribute('viewBox', art.box.join(' '));
    this.element.style.maxWidth = `${2.2 * art.box[2]}px`;
    for (const part of /** @type {const} */ (['ground', 'overlay', 'labels'])) {
      if (art[part]) this[part].setAttribute('href', `#${art[part]}`);
    }
  }

  /**
   * @param {Art} art
   * @param {Piece} piece
   * @param {boolean} isNew
   */
  #bring(art, piece, isNew) {
    const element = addSvg(this.pieces, 'use', {href: `#${piece.glyph.id}`, 'data-text': piece.glyph.text});
    this.#drawn.set(piece.key, element);
    if (!isNew || !piece.glyph.kind || matchMedia('(prefers-reduced-motion)').matches) return;
    const [x] = centreOf(art, piece.square);
    element.animate([{...(art.drops ? {transform: `translate(${x}px, 0)`} : {opacity: 0}), offset: 0}], {
      duration: 280,
      easing: 'ease-in',
    });
  }

  /**
   * @param {Art} art
   * @param {Scene} scene
   */
  #markMove(art, scene) {
    this.shading.replaceChildren();
    this.lastMove.replaceChildren();
    const [from, to] = carried(scene) ?? [];
    const changed = (to ? [to] : [...scene.added, ...scene.moved.map(move => move[1])]).filter(({glyph}) => glyph.kind);
    const squares = scene.named.length === 1 && !to ? scene.named : changed.flatMap(squaresOf);
    if (squares.length > MOST_MARKED) return;
    this.outline(this.shading, squares, '');
    if (!from || !to) {
      if (!art.piles || art.drops) this.outline(this.lastMove, squares, '');
      return;
    }
    // An arrow from the middle of where it was to the edge of where it is.
    const [start, end] = [from, to].map(piece =>
      [0, 1].map(
        axis =>
          squaresOf(piece).reduce((sum, square) => sum + centreOf(art, square)[axis], 0) / piece.glyph.offsets.length,
      ),
    );
    const [x, y] = [end[0] - start[0], end[1] - start[1]];
    const turned = `translate(${start}) rotate(${(Math.atan2(y, x) * 180) / Math.PI})`;
    addSvg(this.lastMove, 'path', {d: `M0 0H${Math.hypot(x, y) - 16}m-6-5l6 5l-6 5`, transform: turned});
  }
}
