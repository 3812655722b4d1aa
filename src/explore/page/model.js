// The graph of positions that the page holds, and the tree that unfolds from it.
/* exported PLAYERS, Model, Branch */

const PLAYERS = ['A', 'B'];

class Model {
  // A row of `data.positions` is the list that is taken apart below. Its squares and its moves' labels are numbers
  // in `data.words`. Its moves are triples of label, position and cost, or null if the page does not hold them.
  // `score` is A's. `distance` is the plies to the end of a game, or the cost to a puzzle's goal. Null is unknown.
  constructor(data) {
    Object.assign(this, data);
    this.sprites = new Map(data.sprites);
    this.positions = data.positions.map(([text, lines, squares, mover, over, score, distance]) =>
      ({text, lines, squares: squares.map(word => data.words[word]), mover, over, score, distance, moves: null}));
    data.positions.forEach((row, i) => {
      const flat = row[row.length - 1];
      if (!flat) return;
      const moves = this.positions[i].moves = [];
      for (let at = 0; at < flat.length; at += 3) {
        moves.push({label: data.words[flat[at]], to: this.positions[flat[at + 1]], cost: flat[at + 2]});
      }
    });
    this.countsMoves = this.positions.every(({moves}) => !moves || moves.every(move => move.cost === 1));
  }

  // A pair that is larger for a better move. The winner hurries and the loser holds out. A move of unknown value
  // comes between a draw and a loss.
  merit(position, {to}) {
    if (to.score === null) return [-0.5, 0];
    const score = position.mover === 0 ? to.score : -to.score;
    return [score, score > 0 ? -to.distance : to.distance];
  }

  // The first of the best moves. In a puzzle, none at a goal or where no way to one is known.
  bestMove(position) {
    if (!position.moves || position.over) return null;
    if (!this.game) return this.stepToGoal(position);
    let best = null;
    for (const move of position.moves) {
      const [merit, most] = [this.merit(position, move), best && this.merit(position, best)];
      if (!best || merit[0] > most[0] || (merit[0] === most[0] && merit[1] > most[1])) best = move;
    }
    return best;
  }

  // Moves that cost nothing may go round in circles, so among cheapest moves this looks for the nearest progress.
  stepToGoal(start) {
    if (start.distance === null) return null;
    const firstMoves = new Map([[start, null]]);
    for (const [position, first] of firstMoves) {
      for (const move of position.moves || []) {
        if (move.to.distance === null || move.to.distance + move.cost !== position.distance) continue;
        if (move.cost > 0 || move.to.over) return first || move;
        if (!firstMoves.has(move.to)) firstMoves.set(move.to, first || move);
      }
    }
    return null;
  }

  tint(position) {
    if (!this.game) return position.over ? 'first' : '';
    if (position.score === null) return '';
    return ['second', 'even', 'first'][Math.sign(position.score) + 1];
  }

  // What perfect play gives from the position, or by the move that leads to it.
  verdict(position, move) {
    if (!this.game) return this.wayToGoal(position, move ? move.cost : 0);
    if (position.score === null) return 'not known';
    if (position.score === 0) return 'draw';
    const wins = `${PLAYERS[position.score > 0 ? 0 : 1]} wins`;
    if (this.scored) return `${wins} by ${Math.abs(position.score)}`;
    const plies = position.distance + (move ? 1 : 0);
    return plies > 0 && (position.distance > 0 || position.over) ? `${wins} in ${plies}` : wins;
  }

  wayToGoal(position, spent) {
    if (position.distance === null) return this.complete ? 'dead end' : 'not known';
    if (position.over && spent === 0) return 'goal';
    const amount = `${this.complete || position.over ? '' : '\u2264 '}${position.distance + spent}`;
    return this.countsMoves ? `goal in ${amount}` : `goal costs ${amount}`;
  }
}

// A node of the tree on screen. One position may hang in it many times.
class Branch {
  constructor(position, parent = null, move = null) {
    Object.assign(this, {position, parent, move, depth: parent ? parent.depth + 1 : 0, unfolded: false, made: null});
    this.repeats = Boolean(parent) && parent.path().some(branch => branch.position === position);
  }

  get canUnfold() {
    return Boolean(this.position.moves) && this.position.moves.length > 0;
  }

  get children() {
    if (!this.made) this.made = (this.position.moves || []).map(move => new Branch(move.to, this, move));
    return this.made;
  }

  get shownChildren() {
    return this.unfolded ? this.children : [];
  }

  after(move) {
    return this.children.find(child => child.move === move);
  }

  // From the root to here.
  path() {
    const path = [];
    for (let branch = this; branch; branch = branch.parent) path.push(branch);
    return path.reverse();
  }

  // This branch and all that is unfolded below it, parents first.
  shown() {
    const shown = [this];
    for (const branch of shown) branch.shownChildren.forEach(child => shown.push(child));
    return shown;
  }
}
