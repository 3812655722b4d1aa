// Goes through something a step at a time.
import {add, addButton} from './dom.js';
import {scenesOf} from './pieces.js';
import {Stage} from './stage.js';
/** @import {Film} from './pieces.js' */

export class Stepper {
  /** @type {(step: number) => string} */
  #onStep = () => '';

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.element = add(parent, 'div', {className: 'stepper'});
    const row = add(this.element, 'div', {className: 'buttons'});
    addButton(row, '|\u2039', () => this.go(0), 'First step');
    addButton(row, '\u2039', () => this.go(this.slider.valueAsNumber - 1), 'Step back');
    this.slider = add(row, 'input', {
      type: 'range',
      min: '0',
      ariaLabel: 'Step',
      oninput: () => this.go(this.slider.valueAsNumber),
    });
    addButton(row, '\u203a', () => this.go(this.slider.valueAsNumber + 1), 'Next step');
    addButton(row, '\u203a|', () => this.go(Number(this.slider.max)), 'Last step');
    this.told = add(this.element, 'p', {className: 'told', ariaLive: 'polite'});
  }

  /**
   * @param {number} last The steps count from 0.
   * @param {number} first The one to show now.
   * @param {(step: number) => string} onStep Shows a step, and says what happens in it.
   */
  start(last, first, onStep) {
    this.#onStep = onStep;
    this.slider.max = String(last);
    this.go(first);
  }

  /** @param {number} step */
  go(step) {
    this.slider.valueAsNumber = step;
    this.told.textContent = this.#onStep(this.slider.valueAsNumber);
  }
}

/**
 * @param {HTMLElement} parent
 * @param {Film} film
 */
export function showFilm(parent, film) {
  parent.replaceChildren();
  const stage = new Stage(parent);
  const scenes = scenesOf(film);
  const last = scenes.length - 1;
  new Stepper(parent).start(last, 0, step => {
    stage.show(film.art, scenes[step]);
    return step === 0 ? 'The start.' : `Move ${step} of ${last}: ${film.frames[step].label}`;
  });
}
