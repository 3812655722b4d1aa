// Draws the unfolded tree.
import {addSvg} from '../../draw/page/dom.js';
import {drawStill} from '../../draw/page/stage.js';
import {Viewport} from '../../draw/page/viewport.js';
/** @import {Branch, Model} from './model.js' */

const [LINE, SMALL_LINE, LETTER, GAP] = [15, 13, 7.2, 14];
const BOARD_SCALE = 0.38;

/** @param {{length: number}[]} texts */
const longest = texts => texts.reduce((most, text) => Math.max(most, text.length), 0);

/**
 * On one line, or on two that are as even as they can be.
 * @param {string} label
 */
function labelLines(label) {
  const text = label.length > 40 ? `${label.slice(0, 37)}...` : label;
  let lines = [text];
  for (let space = text.indexOf(' '); space > 0 && text.length > 12; space = text.indexOf(' ', space + 1)) {
    const broken = [text.slice(0, space), text.slice(space + 1)];
    if (longest(broken) < longest(lines)) lines = broken;
  }
  return lines;
}

/**
 * Gives each branch its column, packing subtrees until their outlines are one column apart.
 * @param {Branch[]} shown
 */
function arrange(shown) {
  /** @type {Map<Branch, number[][]>} */
  const outlines = new Map();
  for (const branch of [...shown].reverse()) {
    /** @type {number[][]} */
    const outline = [];
    const children = branch.shownChildren;
    for (const child of children) {
      const own = outlines.get(child) ?? [];
      child.x = own.slice(0, outline.length).reduce((x, [left], level) => Math.max(x, outline[level][1] + 1 - left), 0);
      own.forEach(([left, right], level) => {
        outline[level] = [outline[level] ? outline[level][0] : left + child.x, right + child.x];
      });
      outlines.delete(child);
    }
    const middle = (children.at(-1)?.x ?? 0) / 2;
    for (const child of children) child.x -= middle;
    outlines.set(branch, [[0, 0], ...outline.map(([left, right]) => [left - middle, right - middle])]);
  }
  for (const branch of shown) branch.x = branch.parent ? branch.x + branch.parent.x : 0;
}

export class Canvas {
  /** @type {Branch[]} */
  shown = [];
  /** @type {Map<Branch, SVGElement>} */
  #groups = new Map();

  /**
   * Every node gets the room that the largest needs.
   * @param {HTMLElement} parent
   * @param {Model} model
   * @param {(branch: Branch) => void} onClick
   */
  constructor(parent, model, onClick) {
    this.model = model;
    this.onClick = onClick;
    this.viewport = new Viewport(parent);
    const {
      positions,
      data: {art, game, boardsInTree},
    } = model;
    this.board = art.size.map(side => (boardsInTree ? side * BOARD_SCALE : 0));
    const width = Math.max(this.board[0], longest(positions.flatMap(({face}) => face)) * LETTER);
    const height = this.board[1] + longest(positions.map(({face}) => face)) * LINE;
    this.box = {width: Math.max(32, width + 12), height: Math.max(32, height + 12)};
    const oblong = width > Math.max(60, 1.5 * height);
    if (game && !oblong) this.box.width = this.box.height = Math.max(this.box.width, this.box.height);
    const diameter = Math.max(this.box.width + 2, Math.hypot(width, height) + 6);
    this.round = oblong ? {width: 1.42 * width, height: 1.42 * height + 12} : {width: diameter, height: diameter};
    const largest = game ? this.round : this.box;
    const labels = [...new Set(positions.flatMap(({moves}) => moves?.map(({label}) => label) ?? []))].map(labelLines);
    this.column = Math.max(largest.width, 70, longest(labels.flat()) * 6) + GAP;
    this.row = largest.height + SMALL_LINE * longest(labels) + 84;
  }

  /**
   * @param {Branch} selected
   * @param {boolean} showsValues
   */
  draw(selected, showsValues) {
    const {viewport} = this;
    // The selected node stays where it is on screen while the tree changes around it.
    const before = this.shown.includes(selected) ? selected.x : null;
    const taken = new Set(selected.path());
    this.shown = selected.path()[0].shown();
    arrange(this.shown);
    if (before !== null) viewport.pan((before - selected.x) * this.column * viewport.scale, 0);
    viewport.scene.replaceChildren();
    for (const branch of this.shown) this.#drawEdges(branch, taken, showsValues);
    this.#groups = new Map(
      this.shown.map(branch => [branch, this.#drawNode(branch, branch === selected, showsValues)]),
    );
    // It shows the branch, and as much of its children as can be shown with it.
    for (const branch of [selected.shownChildren.at(-1), selected.shownChildren[0], selected]) {
      const group = branch && this.#groups.get(branch);
      if (group) viewport.reveal(group);
    }
  }

  /** @param {Branch} branch */
  #centre(branch) {
    return [branch.x * this.column, branch.depth * this.row];
  }

  /** @param {Branch} branch */
  #size({position}) {
    return this.model.data.game && position.mover === 1 ? this.round : this.box;
  }

  /**
   * @param {Branch} branch
   * @param {Set<Branch>} taken
   * @param {boolean} showsValues
   */
  #drawEdges(branch, taken, showsValues) {
    const best = showsValues && branch.unfolded && this.model.bestMove(branch.position);
    const [x, y] = this.#centre(branch);
    const top = y + this.#size(branch).height / 2 + 42;
    for (const child of branch.shownChildren) {
      const [endX, endY] = this.#centre(child);
      const bottom = endY - this.#size(child).height / 2 - SMALL_LINE * labelLines(child.frame.label).length - 5;
      const middle = (top + bottom) / 2;
      addSvg(this.viewport.scene, 'path', {
        class: `edge${taken.has(child) ? ' taken' : ''}${child.move === best ? ' best' : ''}`,
        d: `M${x} ${top}C${x} ${middle} ${endX} ${middle} ${endX} ${bottom}`,
      });
    }
  }

  /**
   * @param {Branch} branch
   * @param {boolean} isSelected
   * @param {boolean} showsValues
   */
  #drawNode(branch, isSelected, showsValues) {
    const {position} = branch;
    const {width, height} = this.#size(branch);
    const shows = showsValues || position.over;
    const classes = ['node', shows && this.model.tint(position), isSelected && 'selected', branch.repeats && 'repeat'];
    const group = addSvg(this.viewport.scene, 'g', {
      class: classes.filter(Boolean).join(' '),
      transform: `translate(${this.#centre(branch)})`,
    });
    group.addEventListener('click', event => event.detail > 1 || this.onClick(branch));
    if (this.#size(branch) === this.round) {
      addSvg(group, 'ellipse', {class: 'shape', rx: width / 2, ry: height / 2});
    } else {
      addSvg(group, 'rect', {
        class: 'shape',
        x: -width / 2,
        y: -height / 2,
        width,
        height,
        rx: this.model.data.game ? 0 : 6,
      });
    }
    const top = -(this.board[1] + position.face.length * LINE) / 2;
    if (this.model.data.boardsInTree) {
      const transform = `translate(${-this.board[0] / 2} ${top}) scale(${BOARD_SCALE})`;
      drawStill(addSvg(group, 'g', {transform}), branch.art, branch.scene.pieces);
    }
    position.face.forEach((line, at) => addSvg(group, 'text', {y: top + this.board[1] + (at + 0.5) * LINE}, line));
    /** @type {(y: number, text: string, kind?: string) => SVGElement} */
    const write = (y, text, kind = '') => addSvg(group, 'text', {class: `small ${kind}`, y}, text);
    labelLines(branch.frame.label)
      .reverse()
      .forEach((line, at) => write(-height / 2 - 10 - SMALL_LINE * at, line));
    labelLines(shows ? this.model.verdict(position) : '').forEach((line, at) =>
      write(height / 2 + 9 + SMALL_LINE * at, line, 'verdict'),
    );
    if (branch.canUnfold) {
      addSvg(group, 'circle', {class: 'toggle', cy: height / 2 + 37, r: 6.5});
      write(height / 2 + 36.5, branch.unfolded ? '\u2212' : '+');
    }
    return group;
  }
}
