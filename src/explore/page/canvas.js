// Draws the unfolded tree, and pans and zooms it.
/* exported drawSprite, Canvas */

const [SQUARE, LINE, LETTER, GAP] = [14, 15, 7.2, 14];

function svgElement(parent, name, attributes, text = '') {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

// A sprite is 5 units square: for each colour, a path around its pixels.
function drawSprite(parent, sprite, transform) {
  const group = svgElement(parent, 'g', {transform, 'shape-rendering': 'crispEdges'});
  for (const [fill, d] of sprite) svgElement(group, 'path', {fill, d});
}

const longest = texts => texts.reduce((most, text) => Math.max(most, text.length), 0);

// On one line, or on two that are as even as they can be.
function labelLines(label) {
  const text = label.length > 40 ? `${label.slice(0, 37)}...` : label;
  let lines = [text];
  for (let space = text.indexOf(' '); space > 0 && text.length > 12; space = text.indexOf(' ', space + 1)) {
    const broken = [text.slice(0, space), text.slice(space + 1)];
    if (longest(broken) < longest(lines)) lines = broken;
  }
  return lines;
}

// Gives each branch its column `x`, packing subtrees until their outlines are one column apart.
function arrange(shown) {
  for (const branch of [...shown].reverse()) {
    const outline = [];
    const children = branch.shownChildren;
    for (const child of children) {
      const shared = child.outline.slice(0, outline.length);
      child.x = shared.reduce((x, [left], level) => Math.max(x, outline[level][1] + 1 - left), 0);
      child.outline.forEach(([left, right], level) => {
        outline[level] = [outline[level] ? outline[level][0] : left + child.x, right + child.x];
      });
      child.outline = null;
    }
    const middle = children.length > 0 ? children[children.length - 1].x / 2 : 0;
    for (const child of children) child.x -= middle;
    branch.outline = [[0, 0], ...outline.map(([left, right]) => [left - middle, right - middle])];
  }
  for (const branch of shown) branch.x = branch.parent ? branch.x + branch.parent.x : 0;
}

class Canvas {
  constructor(model, onClick) {
    Object.assign(this, {model, onClick, shown: [], view: {x: 0, y: 0, scale: 1}});
    this.element = document.getElementById('canvas');
    this.scene = document.getElementById('scene');
    this.measure();
    this.listen();
  }

  // Every node gets the room that the largest needs.
  measure() {
    const {positions, columns, words, game} = this.model;
    const most = measure => positions.reduce((found, position) => Math.max(found, measure(position)), 0);
    const rows = columns > 0 ? positions[0].squares.length / columns : 0;
    this.board = {width: columns * SQUARE, height: rows * SQUARE};
    const width = Math.max(this.board.width, most(({lines}) => longest(lines)) * LETTER);
    const height = this.board.height + most(({lines}) => lines.length) * LINE;
    this.box = {width: Math.max(32, width + 12), height: Math.max(32, height + 12)};
    const oblong = width > Math.max(60, 1.5 * height);
    if (game && !oblong) this.box.width = this.box.height = Math.max(this.box.width, this.box.height);
    const diameter = Math.max(this.box.width + 2, Math.hypot(width, height) + 6);
    this.round = oblong ? {width: 1.42 * width, height: 1.42 * height + 12} : {width: diameter, height: diameter};
    const largest = game ? this.round : this.box;
    const labels = words.map(labelLines);
    this.column = Math.max(largest.width, 66, longest(labels.flat()) * 6) + GAP;
    this.row = largest.height + 13 * longest(labels) + 70;
  }

  draw(root, selected, showsValues) {
    // The selected node stays where it is on screen while the tree changes around it.
    const before = this.shown.includes(selected) ? selected.x : null;
    this.shown = root.shown();
    arrange(this.shown);
    if (before !== null) this.pan((before - selected.x) * this.column * this.view.scale, 0);
    this.scene.textContent = '';
    const taken = new Set(selected.path());
    for (const branch of this.shown) this.drawEdges(branch, taken, showsValues);
    for (const branch of this.shown) this.drawNode(branch, branch === selected, showsValues);
  }

  centre(branch) {
    return [branch.x * this.column, branch.depth * this.row];
  }

  size({position}) {
    return this.model.game && position.mover === 1 ? this.round : this.box;
  }

  drawEdges(branch, taken, showsValues) {
    const best = showsValues && branch.unfolded && this.model.bestMove(branch.position);
    const [x, y] = this.centre(branch);
    const top = y + this.size(branch).height / 2 + 28;
    for (const child of branch.shownChildren) {
      const [endX, endY] = this.centre(child);
      const bottom = endY - this.size(child).height / 2 - 13 * labelLines(child.move.label).length - 5;
      const middle = (top + bottom) / 2;
      svgElement(this.scene, 'path', {
        class: `edge${taken.has(child) ? ' taken' : ''}${child.move === best ? ' best' : ''}`,
        d: `M${x} ${top}C${x} ${middle} ${endX} ${middle} ${endX} ${bottom}`,
      });
    }
  }

  drawNode(branch, isSelected, showsValues) {
    const {position} = branch;
    const {width, height} = this.size(branch);
    const shows = showsValues || position.over;
    const classes = ['node', shows && this.model.tint(position), isSelected && 'selected', branch.repeats && 'repeat'];
    const group = svgElement(this.scene, 'g', {
      class: classes.filter(Boolean).join(' '),
      transform: `translate(${this.centre(branch)})`,
    });
    group.addEventListener('click', () => this.onClick(branch));
    if (this.size(branch) === this.round) {
      svgElement(group, 'ellipse', {class: 'shape', rx: width / 2, ry: height / 2});
    } else {
      const rx = this.model.game ? 0 : 6;
      svgElement(group, 'rect', {class: 'shape', x: -width / 2, y: -height / 2, width, height, rx});
    }
    this.drawPosition(group, position);
    const label = branch.move ? labelLines(branch.move.label).reverse() : [];
    label.forEach((line, i) => svgElement(group, 'text', {class: 'small', y: -height / 2 - 10 - 13 * i}, line));
    if (shows) svgElement(group, 'text', {class: 'small', y: height / 2 + 9}, this.model.verdict(position));
    if (!branch.canUnfold) return;
    svgElement(group, 'circle', {class: 'toggle', cy: height / 2 + 24, r: 6.5});
    svgElement(group, 'text', {class: 'small', y: height / 2 + 23.5}, branch.unfolded ? '\u2212' : '+');
  }

  drawPosition(group, {squares, lines}) {
    const top = -(this.board.height + lines.length * LINE) / 2;
    let grid = '';
    squares.forEach((mark, i) => {
      const x = (i % this.model.columns) * SQUARE - this.board.width / 2;
      const y = top + Math.floor(i / this.model.columns) * SQUARE;
      const sprite = this.model.sprites.get(mark);
      if (sprite) drawSprite(group, sprite, `translate(${x} ${y}) scale(${SQUARE / 5})`);
      if (sprite || mark === '') return;
      grid += `M${x} ${y}h${SQUARE}v${SQUARE}h${-SQUARE}z`;
      if (mark !== '.') svgElement(group, 'text', {class: 'mark', x: x + SQUARE / 2, y: y + SQUARE / 2}, mark);
    });
    svgElement(group, 'path', {class: 'grid', d: grid});
    lines.forEach((line, i) => svgElement(group, 'text', {y: top + this.board.height + (i + 0.5) * LINE}, line));
  }

  pan(x, y) {
    const {view} = this;
    view.x += x;
    view.y += y;
    this.scene.setAttribute('transform', `translate(${view.x} ${view.y}) scale(${view.scale})`);
  }

  // The point (x, y) of the screen stays still.
  zoom(factor, x = this.element.clientWidth / 2, y = this.element.clientHeight / 2) {
    const {view} = this;
    const change = Math.min(4, Math.max(0.02, view.scale * factor)) / view.scale;
    view.scale *= change;
    this.pan((x - view.x) * (1 - change), (y - view.y) * (1 - change));
  }

  fit() {
    const {x, y, width, height} = this.scene.getBBox();
    const {clientWidth, clientHeight} = this.element;
    const scale = Math.max(0.02, Math.min(1.25, (clientWidth - 48) / width, (clientHeight - 48) / height));
    this.view = {x: clientWidth / 2 - (x + width / 2) * scale, y: 24 - y * scale, scale};
    this.pan(0, 0);
  }

  // Pans as little as will show the branch, and as much of its children as can be shown with it.
  reveal(branch) {
    const children = branch.shownChildren;
    for (const shown of children.length > 0 ? [children[children.length - 1], children[0], branch] : [branch]) {
      const [x, y] = this.centre(shown);
      const {view, element} = this;
      const inside = (at, margin, extent) => Math.max(margin, Math.min(extent - margin, at)) - at;
      this.pan(inside(view.x + x * view.scale, 0.7 * this.column * view.scale, element.clientWidth),
               inside(view.y + y * view.scale, 0.5 * this.row * view.scale, element.clientHeight));
    }
  }

  listen() {
    const {element} = this;
    let last = null;
    element.addEventListener('pointerdown', event => {
      last = event;
    });
    element.addEventListener('pointermove', event => {
      if (!last || event.buttons === 0 || event.pointerId !== last.pointerId) return;
      const [x, y] = [event.clientX - last.clientX, event.clientY - last.clientY];
      // A small slip is still a click. Once the pointer is captured, no node gets one.
      if (!element.hasPointerCapture(event.pointerId) && Math.hypot(x, y) < 5) return;
      element.setPointerCapture(event.pointerId);
      this.pan(x, y);
      last = event;
    });
    element.addEventListener('wheel', event => {
      event.preventDefault();
      const {left, top} = element.getBoundingClientRect();
      const pixels = event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
      this.zoom(Math.exp(-pixels / 500), event.clientX - left, event.clientY - top);
    }, {passive: false});
  }
}
