// The side panel: the selected position, and its moves with their values.
/* global drawSprite, PLAYERS */
/* exported Panel */

function htmlElement(parent, name, className = '', text = '') {
  return Object.assign(parent.appendChild(document.createElement(name)), {className, textContent: text});
}

function emptied(id) {
  return Object.assign(document.getElementById(id), {textContent: ''});
}

class Panel {
  constructor(model, onMove) {
    Object.assign(this, {model, onMove});
    for (const sentence of [...model.about, ...model.remarks]) {
      htmlElement(document.getElementById('about'), 'p', '', sentence);
    }
  }

  show(branch, showsValues) {
    const {position} = branch;
    const face = emptied('position');
    if (position.squares.length > 0) this.showBoard(face, position);
    for (const line of position.lines) htmlElement(face, 'div', '', line);
    emptied('status').textContent = this.status(branch, showsValues);
    this.showMoves(position, showsValues);
    const labels = branch.path().slice(1).map(({move}) => move.label);
    emptied('line').textContent = labels.length > 0 ? `Moves so far (${labels.length}): ${labels.join(', ')}` : '';
  }

  status({position, repeats}, showsValues) {
    const {model} = this;
    if (position.over) return model.game ? `Game over: ${model.verdict(position)}.` : 'This is a goal.';
    const parts = model.game ? [`${PLAYERS[position.mover]} to move.`] : [];
    if (showsValues) parts.push(`With best play: ${model.verdict(position)}.`);
    if (repeats) parts.push('This position came up before.');
    if (!position.moves) parts.push('The page holds nothing beyond it.');
    return parts.join(' ');
  }

  // A square that only one move changes is a button for that move.
  showBoard(face, {squares, moves}) {
    const {columns, sprites} = this.model;
    const side = Math.min(56, 290 / columns);
    const board = htmlElement(face, 'div', 'board');
    board.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
    Object.assign(board.style, {width: `${side * columns}px`, fontSize: `${side / 2}px`});
    if (sprites.size > 0) board.style.gap = 0;
    squares.forEach((mark, i) => {
      if (sprites.has(mark)) {
        const picture = board.appendChild(document.createElementNS('http://www.w3.org/2000/svg', 'svg'));
        picture.setAttribute('viewBox', '0 0 5 5');
        drawSprite(picture, sprites.get(mark), '');
        return;
      }
      const changing = (moves || []).filter(move => move.to.squares[i] !== mark);
      const element = changing.length === 1 ? 'button' : 'span';
      const square = htmlElement(board, element, mark && 'cell', mark === '.' ? '' : mark);
      if (changing.length !== 1) return;
      Object.assign(square, {title: changing[0].label, tabIndex: -1});
      square.addEventListener('click', () => this.onMove(changing[0]));
    });
  }

  showMoves(position, showsValues) {
    const {model} = this;
    const hadFocus = document.getElementById('moves').contains(document.activeElement);
    const list = emptied('moves');
    const best = model.bestMove(position);
    for (const move of position.moves || []) {
      const classes = showsValues ? `${model.tint(move.to)}${move === best ? ' best' : ''}` : '';
      const button = htmlElement(list, 'button', classes);
      htmlElement(button, 'span', '', move.label);
      htmlElement(button, 'span', '', showsValues ? model.verdict(move.to, move) : '');
      button.addEventListener('click', () => this.onMove(move));
    }
    if (hadFocus) (list.firstChild || document.getElementById('restart')).focus();
  }
}
