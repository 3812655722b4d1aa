// A position to play from: its board, how things stand, and its moves.
import {Board} from '../../draw/page/board.js';
import {add} from '../../draw/page/dom.js';
/** @import {Art, Frame, Scene} from '../../draw/page/pieces.js' */

/** @typedef {Frame & {verdict?: string, tint?: string, isBest?: boolean}} Offer A move that the user may make. */

export class Panel {
  /**
   * @param {HTMLElement} parent
   * @param {(move: number) => void} onMove
   */
  constructor(parent, onMove) {
    this.onMove = onMove;
    this.element = add(parent, 'div', {className: 'panel'});
    this.table = add(this.element, 'div', {className: 'table'});
    this.board = new Board(this.table, onMove, moves => this.#narrow(moves));
    const rest = add(this.element, 'div', {className: 'controls'});
    this.status = add(rest, 'p', {className: 'status', role: 'status'});
    this.buttons = add(rest, 'div', {className: 'buttons'});
    this.prompt = add(rest, 'p', {className: 'note prompt', textContent: 'Click where it goes, or pick one of these:'});
    this.moves = add(rest, 'div', {className: 'moves', role: 'group', ariaLabel: 'Moves'});
    this.line = add(rest, 'p', {className: 'note line'});
    this.about = add(rest, 'div', {className: 'note about'});
  }

  /** @param {string[]} sentences */
  explain(sentences) {
    this.about.replaceChildren();
    for (const textContent of sentences.filter(Boolean)) add(this.about, 'p', {textContent});
  }

  /**
   * @param {Art} art
   * @param {Scene} scene
   * @param {Offer[]} offers
   * @param {string[]} played The labels of the moves so far.
   */
  show(art, scene, offers, played) {
    this.list(offers);
    this.board.show(art, scene, offers);
    this.line.textContent = played.length > 0 ? `Moves so far (${played.length}): ${played.join(', ')}` : '';
  }

  /** @param {Offer[]} offers The same moves as before, unless `show` gives them. */
  list(offers) {
    const hadFocus = this.moves.contains(document.activeElement);
    const widest = offers.reduce((most, {label, verdict = ''}) => Math.max(most, label.length + verdict.length), 0);
    this.moves.style.setProperty('--move-width', `${widest + 5}ch`);
    if (offers.length !== this.moves.children.length) this.moves.replaceChildren();
    offers.forEach(({label, verdict, tint, isBest}, move) => {
      const button =
        this.moves.children[move] ??
        add(this.moves, 'button', {onclick: event => event.detail > 1 || this.onMove(move)});
      button.className = `${tint ?? ''}${isBest ? ' best' : ''}`;
      button.replaceChildren();
      for (const textContent of [label, verdict]) add(button, 'span', {textContent});
    });
    if (hadFocus && !this.moves.contains(document.activeElement)) this.element.querySelector('button')?.focus();
  }

  /** @param {number[]} moves Those to show. With none, all. */
  #narrow(moves) {
    this.prompt.hidden = moves.length === 0;
    this.moves.querySelectorAll('button').forEach((button, move) => {
      button.hidden = moves.length > 0 && !moves.includes(move);
    });
  }
}
