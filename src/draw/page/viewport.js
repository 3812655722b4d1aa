// Pans and zooms a picture: by dragging, with the wheel, and with two fingers.
import {add, addButton, addSvg} from './dom.js';

export class Viewport {
  x = 0;
  y = 0;
  scale = 1;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    const frame = add(parent, 'div', {className: 'viewport'});
    this.element = addSvg(frame, 'svg', {class: 'canvas'});
    this.scene = addSvg(this.element, 'g', {class: 'scene'});
    const buttons = (this.buttons = add(frame, 'div', {className: 'zoom'}));
    addButton(buttons, '\u2212', () => this.zoom(0.8), 'Zoom out');
    addButton(buttons, '+', () => this.zoom(1.25), 'Zoom in');
    addButton(buttons, 'Fit', () => this.fit());
    this.#listen();
  }

  get #frame() {
    return this.element.getBoundingClientRect();
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  pan(x, y) {
    this.x += x;
    this.y += y;
    this.scene.setAttribute('transform', `translate(${this.x} ${this.y}) scale(${this.scale})`);
  }

  /**
   * The point (x, y) of the frame stays still.
   * @param {number} factor
   */
  zoom(factor, x = this.#frame.width / 2, y = this.#frame.height / 2) {
    const change = Math.min(6, Math.max(0.01, this.scale * factor)) / this.scale;
    this.scale *= change;
    this.pan((x - this.x) * (1 - change), (y - this.y) * (1 - change));
  }

  /** @param {number} least The smallest scale. A picture that is then too large shows its top. */
  fit(least = 0.01) {
    const {x, y, width, height} = this.scene.getBBox();
    const frame = this.#frame;
    this.scale = Math.max(least, Math.min(1.4, (frame.width - 16) / width, (frame.height - 32) / height));
    this.x = frame.width / 2 - (x + width / 2) * this.scale;
    this.y = 16 - y * this.scale;
    this.pan(0, 0);
  }

  /**
   * Pans as little as will show it.
   * @param {Element} element
   */
  reveal(element) {
    const [frame, box] = [this.#frame, element.getBoundingClientRect()];
    /** @type {(before: number, after: number) => number} */
    const shift = (before, after) => Math.max(before + 16, Math.min(0, after - 16));
    this.pan(
      shift(frame.left - box.left, frame.right - box.right),
      shift(frame.top - box.top, frame.bottom - box.bottom),
    );
  }

  /**
   * Shows a whole SVG picture.
   * @param {Element} picture
   */
  show(picture) {
    this.scene.replaceChildren(picture);
    this.fit(0.65);
  }

  #listen() {
    const {element} = this;
    /** @type {Map<number, PointerEvent>} */
    const held = new Map();
    /** @type {(one: PointerEvent, other: PointerEvent) => number} */
    const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
    element.addEventListener('pointerdown', event => {
      if (event.isPrimary) held.clear();
      held.set(event.pointerId, event);
    });
    element.addEventListener('pointerup', event => held.delete(event.pointerId));
    element.addEventListener('pointermove', event => {
      const last = held.get(event.pointerId);
      // A small slip is still a click. Once the pointer is captured, nothing in the picture gets one.
      if (!last || event.buttons === 0 || (!element.hasPointerCapture(event.pointerId) && apart(event, last) < 5))
        return;
      element.setPointerCapture(event.pointerId);
      held.set(event.pointerId, event);
      const other = [...held.values()].find(pointer => pointer !== event);
      if (other) {
        this.zoom(
          apart(event, other) / (apart(last, other) || 1),
          other.x - this.#frame.left,
          other.y - this.#frame.top,
        );
      } else {
        this.pan(event.x - last.x, event.y - last.y);
      }
    });
    element.addEventListener(
      'wheel',
      event => {
        event.preventDefault();
        const pixels = event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
        this.zoom(Math.exp(-pixels / 500), event.x - this.#frame.left, event.y - this.#frame.top);
      },
      {passive: false},
    );
  }
}
