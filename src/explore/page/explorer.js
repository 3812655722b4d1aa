// Joins the tree, the panel and the controls. The address keeps the moves, so a reload loses nothing.
import {addButton, find} from '../../draw/page/dom.js';
import {Canvas} from './canvas.js';
import {Branch, Model} from './model.js';
import {Panel} from './panel.js';
import {KEY, PLAYERS} from './verdict.js';

class Explorer {
  side = find('#side', HTMLSelectElement);
  values = find('#values', HTMLInputElement);
  theme = find('#theme', HTMLButtonElement);

  /** @param {Model} model */
  constructor(model) {
    const {title, about, remarks, game} = model.data;
    this.model = model;
    this.selected = this.newRoot();
    document.body.classList.add('fills');
    find('h1', HTMLElement).textContent = title;
    find('#sides', HTMLElement).hidden = !game;
    this.canvas = new Canvas(find('main', HTMLElement), model, branch => this.click(branch));
    this.panel = new Panel(find('aside', HTMLElement), move => this.enter(this.selected.children[move]));
    this.panel.explain([...about, KEY, ...remarks]);
    this.panel.about.append(find('#keys', HTMLElement));
    addButton(this.panel.buttons, 'Start', () => this.restart()).id = 'restart';
    this.backButton = Object.assign(
      addButton(this.panel.buttons, 'Back', () => this.back()),
      {id: 'back'},
    );
    this.bestButton = Object.assign(
      addButton(this.panel.buttons, game ? 'Best move' : 'Next step', () => this.best()),
      {id: 'best'},
    );
    this.setTheme(matchMedia('(prefers-color-scheme: dark)').matches);
    this.listen();
    this.resume();
  }

  newRoot() {
    return new Branch(this.model.data.art, this.model.positions[0]);
  }

  resume() {
    const saved = new URLSearchParams(location.hash.slice(1));
    this.side.value = ['0', '1'].find(side => this.model.data.game && side === saved.get('side')) ?? '';
    this.values.checked = saved.get('values') !== 'no';
    for (const move of saved.get('moves')?.match(/\d+/g) ?? [])
      this.selected = this.selected.children[Number(move)] ?? this.selected;
    this.takeSides();
    this.canvas.viewport.fit(0.7);
    this.select(this.selected);
  }

  save() {
    const moves = this.selected
      .path()
      .slice(1)
      .map(branch => branch.parent?.children.indexOf(branch))
      .join('.');
    history.replaceState(
      null,
      '',
      `#${new URLSearchParams({moves, side: this.side.value, values: this.values.checked ? 'yes' : 'no'})}`,
    );
  }

  /**
   * Whether the page plays the move from here.
   * @param {Branch} branch
   */
  isOpponents({position}) {
    return this.side.value !== '' && position.mover !== Number(this.side.value) && !position.over;
  }

  /** The moves so far stand. Everything else is folded away, so that the tree offers no move of the opponent's. */
  takeSides() {
    const path = this.selected.path();
    const reset = [path[0]];
    for (const branch of reset) {
      if (branch.unfolded || branch.reply) branch.children.forEach(child => reset.push(child));
      Object.assign(branch, {unfolded: false, reply: undefined});
    }
    path.forEach((branch, depth) => {
      if (this.isOpponents(branch)) branch.reply = path[depth + 1];
    });
    this.enter(this.selected);
  }

  /** @param {Branch} branch */
  status({position, repeats}) {
    const {model} = this;
    if (position.over) return model.data.game ? `Game over: ${model.verdict(position)}.` : 'This is a goal.';
    const parts = model.data.game ? [`${PLAYERS[position.mover]} to move.`] : [];
    if (this.values.checked) parts.push(`With best play: ${model.verdict(position)}.`);
    if (repeats) parts.push('This position came up before.');
    if (this.side.value !== '' && position.score === null)
      parts.push('The replies here are not proved to be the best.');
    if (!position.moves) {
      parts.push(
        'This page ends here. To play on, use \u201cramify play\u201d with \u201c-o page.html\u201d, or ' +
          '\u201cramify tree\u201d with the moves so far as \u201c--after\u201d.',
      );
    }
    return parts.join(' ');
  }

  /** @param {Branch} branch */
  select(branch) {
    const {model, panel} = this;
    const best = model.bestMove(branch.position);
    const offers = (this.isOpponents(branch) ? [] : branch.children).map(({frame, position, move}) =>
      this.values.checked
        ? {...frame, verdict: model.verdict(position), tint: model.tint(position), isBest: move === best}
        : frame,
    );
    this.selected = branch;
    panel.show(
      branch.art,
      branch.scene,
      offers,
      branch
        .path()
        .slice(1)
        .map(({frame}) => frame.label),
    );
    panel.status.textContent = this.status(branch);
    this.canvas.draw(branch, this.values.checked);
    this.backButton.disabled = !this.earlier();
    this.bestButton.disabled = !best;
    this.save();
  }

  /**
   * Unfolds the branch, after the opponent's replies if it is to move there.
   * @param {Branch | undefined} start
   */
  enter(start) {
    if (!start) return;
    let branch = start;
    // A player who moves again and again might never hand over, so a position gets one reply.
    for (const answered = new Set(); this.isOpponents(branch) && !answered.has(branch.position);) {
      answered.add(branch.position);
      branch.reply = branch.after(this.model.bestMove(branch.position));
      branch = branch.reply ?? branch;
    }
    for (const above of branch.path()) above.unfolded = above !== branch || !this.isOpponents(branch);
    this.select(branch);
  }

  restart() {
    this.enter(this.newRoot());
    this.canvas.viewport.fit(0.7);
  }

  best() {
    this.enter(this.selected.after(this.model.bestMove(this.selected.position)));
  }

  /** @param {Branch} branch */
  click(branch) {
    if (branch !== this.selected || !branch.unfolded) {
      this.enter(branch);
      return;
    }
    branch.unfolded = false;
    this.select(branch);
  }

  /** The last position at which the user was to move. */
  earlier() {
    return this.selected
      .path()
      .slice(0, -1)
      .findLast(branch => !this.isOpponents(branch));
  }

  back() {
    this.selected.unfolded = !this.selected.parent;
    this.select(this.earlier() ?? this.selected);
  }

  /**
   * The keys never stop where the opponent is to move.
   * @param {Branch | undefined} branch
   */
  visit(branch) {
    if (branch && this.isOpponents(branch)) this.enter(branch);
    else this.select(branch ?? this.selected);
  }

  /** @param {number} by */
  sideways(by) {
    const own = this.side.value === '' ? this.selected : this.selected.path()[(this.earlier()?.depth ?? -1) + 1];
    const level = this.canvas.shown.filter(branch => branch.depth === own.depth);
    this.visit(level[level.indexOf(own) + by]);
  }

  down() {
    if (this.isOpponents(this.selected)) {
      this.best();
      return;
    }
    this.selected.unfolded = true;
    this.visit(this.selected.children[0]);
  }

  /** @param {boolean} isDark */
  setTheme(isDark) {
    document.documentElement.style.colorScheme = isDark ? 'dark' : 'light';
    this.theme.textContent = isDark ? 'Light' : 'Dark';
  }

  listen() {
    const {viewport} = this.canvas;
    viewport.element.tabIndex = 0;
    viewport.element.ariaLabel = 'The tree. Arrow keys move, and Enter folds or unfolds.';
    this.theme.onclick = () => this.setTheme(this.theme.textContent === 'Dark');
    this.values.onchange = () => this.select(this.selected);
    this.side.onchange = () => this.takeSides();
    const keys = new Map([
      ['arrowup', () => this.visit(this.earlier())],
      ['arrowdown', () => this.down()],
      ['arrowleft', () => this.sideways(-1)],
      ['arrowright', () => this.sideways(1)],
      ['enter', () => this.click(this.selected)],
      [' ', () => this.click(this.selected)],
      ['n', () => this.best()],
      ['u', () => this.back()],
      ['home', () => this.restart()],
      ['+', () => viewport.zoom(1.25)],
      ['=', () => viewport.zoom(1.25)],
      ['-', () => viewport.zoom(0.8)],
      ['0', () => viewport.fit()],
    ]);
    const pans = new Map([
      ['arrowup', [0, 80]],
      ['arrowdown', [0, -80]],
      ['arrowleft', [80, 0]],
      ['arrowright', [-80, 0]],
    ]);
    document.addEventListener('keydown', event => {
      const key = event.key.toLowerCase();
      const owners = key === 'enter' || key === ' ' ? 'button, input, select, summary' : 'select';
      const isOwned = event.target instanceof Element && event.target.closest(owners);
      if (!keys.has(key) || event.ctrlKey || event.metaKey || event.altKey || isOwned) return;
      event.preventDefault();
      const pan = event.shiftKey && pans.get(key);
      if (pan) viewport.pan(pan[0], pan[1]);
      else keys.get(key)?.();
    });
  }
}

new Explorer(new Model(JSON.parse(find('#data', HTMLScriptElement).text)));
