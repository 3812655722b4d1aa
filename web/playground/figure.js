// A tree's picture: to pan and zoom, to step through, and to download.
import {add, addButton, parseSvg} from '../../src/draw/page/dom.js';
import {Stepper} from '../../src/draw/page/stepper.js';
import {Viewport} from '../../src/draw/page/viewport.js';
import {download} from './download.js';
import {isLeaf} from './steps.js';
/** @import {Picture} from '../../bindings/web/calls.js' */
/** @import {Step} from './steps.js' */

export class Figure {
  #svg = '';

  /**
   * @param {HTMLElement} parent
   * @param {string} name For the file.
   */
  constructor(parent, name) {
    this.remark = add(parent, 'pre', {className: 'fault', role: 'alert'});
    this.viewport = new Viewport(parent);
    this.stepper = new Stepper(parent);
    this.stepper.element.hidden = true;
    addButton(
      this.viewport.buttons,
      'Download SVG',
      () => this.#svg && download(`${name}.svg`, 'image/svg+xml', this.#svg),
    ).className = 'download';
  }

  /**
   * @param {Picture} picture
   * @param {Step[]} all A step with no text goes with the one before it.
   * @param {'' | 'valued' | 'tinted'} kind Whether an inner node's text is its value, or its tint is no secret.
   */
  show({svg, nodes}, all, kind) {
    this.#svg = svg;
    this.remark.textContent = '';
    const [picture] = parseSvg(svg);
    this.viewport.show(picture);
    const [shapes, edges] = [picture.querySelectorAll('.node'), picture.querySelectorAll('.edge')];
    shapes.forEach((shape, node) => shape.classList.toggle('inner', !isLeaf(nodes, node)));
    const told = [...all.keys()].filter(at => all[at].text);
    this.stepper.element.hidden = told.length < 2;
    this.stepper.start(told.length, told.length, step => {
      picture.setAttribute('class', step < told.length ? `stepping ${kind}` : '');
      if (step === told.length) return 'The whole tree. Go to the first step to see it grow.';
      const {node: current, text} = all[told[step]];
      const done = new Map(all.slice(0, told[step + 1]).map(({node, isDone}) => [node, isDone]));
      shapes.forEach((shape, node) => {
        for (const part of [shape, edges[node - 1]]) part?.classList.toggle('unseen', !done.has(node));
        shape.classList.toggle('open', done.get(node) === false);
        shape.classList.toggle('current', node === current);
      });
      this.viewport.reveal(shapes[current]);
      return text;
    });
  }
}
