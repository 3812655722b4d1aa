// Joins the tree, the panel and the controls.
/* global Model, Branch, Canvas, Panel */

const byId = id => document.getElementById(id);

class Explorer {
  constructor(model) {
    this.model = model;
    this.canvas = new Canvas(model, branch => this.click(branch));
    this.panel = new Panel(model, move => this.play(move));
    byId('sides').hidden = !model.game;
    if (!model.game) byId('best').textContent = 'Next step';
    this.setTheme(matchMedia('(prefers-color-scheme: dark)').matches);
    this.listen();
    this.restart();
  }

  // Whether the page plays the move from here.
  isOpponents({position}) {
    const side = byId('side').value;
    return side !== '' && position.mover !== Number(side) && !position.over;
  }

  select(branch) {
    this.selected = branch;
    const showsValues = byId('values').checked;
    this.canvas.draw(this.root, branch, showsValues);
    this.canvas.reveal(branch);
    this.panel.show(branch, showsValues);
    byId('back').disabled = !this.earlier();
    byId('best').disabled = !this.model.bestMove(branch.position);
  }

  // Unfolds the branch, after the opponent's replies if it is to move there.
  enter(start) {
    let branch = start;
    // A player who moves again and again might never hand over, so a position gets one reply.
    for (const answered = new Set(); this.isOpponents(branch) && branch.canUnfold && !answered.has(branch.position);) {
      answered.add(branch.position);
      branch = branch.after(this.model.bestMove(branch.position));
    }
    for (const above of branch.path()) above.unfolded = true;
    this.select(branch);
  }

  restart() {
    this.root = new Branch(this.model.positions[0]);
    this.enter(this.root);
    this.canvas.fit();
  }

  play(move) {
    if (move) this.enter(this.selected.after(move));
  }

  click(branch) {
    if (branch !== this.selected || !branch.unfolded) {
      this.enter(branch);
      return;
    }
    branch.unfolded = false;
    this.select(branch);
  }

  // The last position at which the user was to move.
  earlier() {
    return this.selected.path().slice(0, -1).reverse().find(branch => !this.isOpponents(branch));
  }

  back() {
    this.selected.unfolded = !this.selected.parent;
    this.select(this.earlier() || this.selected);
  }

  sideways(by) {
    const level = this.canvas.shown.filter(branch => branch.depth === this.selected.depth);
    this.select(level[level.indexOf(this.selected) + by] || this.selected);
  }

  down() {
    this.selected.unfolded = true;
    this.select(this.selected.children[0] || this.selected);
  }

  setTheme(dark) {
    document.documentElement.classList.toggle('dark', dark);
    byId('theme').textContent = dark ? 'Light' : 'Dark';
  }

  listen() {
    const actions = {
      'restart': () => this.restart(),
      'back': () => this.back(),
      'best': () => this.play(this.model.bestMove(this.selected.position)),
      'zoom-in': () => this.canvas.zoom(1.25),
      'zoom-out': () => this.canvas.zoom(0.8),
      'fit': () => this.canvas.fit(),
      'theme': () => this.setTheme(!document.documentElement.classList.contains('dark')),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener('click', action);
    byId('values').addEventListener('change', () => this.select(this.selected));
    byId('side').addEventListener('change', () => this.enter(this.selected));

    const keys = new Map([
      ['arrowup', () => this.select(this.selected.parent || this.selected)],
      ['arrowdown', () => this.down()],
      ['arrowleft', () => this.sideways(-1)],
      ['arrowright', () => this.sideways(1)],
      ['enter', () => this.click(this.selected)],
      [' ', () => this.click(this.selected)],
      ['n', actions.best],
      ['u', actions.back],
      ['home', actions.restart],
      ['+', actions['zoom-in']],
      ['=', actions['zoom-in']],
      ['-', actions['zoom-out']],
      ['0', actions.fit],
    ]);
    const pans = {arrowup: [0, 80], arrowdown: [0, -80], arrowleft: [80, 0], arrowright: [-80, 0]};
    document.addEventListener('keydown', event => {
      const key = event.key.toLowerCase();
      const owners = key === 'enter' || key === ' ' ? 'button, input, select, summary' : 'select';
      if (!keys.has(key) || event.ctrlKey || event.metaKey || event.altKey || event.target.closest(owners)) return;
      event.preventDefault();
      if (event.shiftKey && key in pans) {
        this.canvas.pan(...pans[key]);
      } else {
        keys.get(key)();
      }
    });
  }
}

new Explorer(new Model(JSON.parse(byId('data').textContent)));
