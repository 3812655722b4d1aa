// Follows pieces from one position to the next, and works out from that how a hand would make each move.

/**
 * @typedef {object} Glyph One look of a piece.
 * @property {string} id
 * @property {string} kind Pieces of one kind may be the same piece, a move apart. Empty for what never moves.
 * @property {string} text
 * @property {number[]} offsets Its squares, counted from its first.
 *
 * @typedef {object} Art A board as draw/board.cpp writes it.
 * @property {number[]} box The view, with the coordinates.
 * @property {number[]} size Without them.
 * @property {number} columns
 * @property {([x: number, y: number, name: string, blocked: boolean] | null)[]} squares In reading order.
 * @property {string} outline A path around a square.
 * @property {string} definitions Markup for every id here.
 * @property {string} ground
 * @property {string} overlay
 * @property {string} labels
 * @property {Glyph[]} glyphs
 * @property {'' | 'columns' | 'rows'} piles
 * @property {boolean} drops
 * @property {boolean} roams
 *
 * @typedef {object} Frame A position, and the move that led to it.
 * @property {string} label
 * @property {number[]} placed For each piece, its glyph's number and its first square.
 * @property {string[]} lines
 *
 * @typedef {{art: Art, frames: Frame[]}} Film
 * @typedef {{key: number, glyph: Glyph, square: number}} Piece The key lasts for as long as the piece.
 *
 * @typedef {object} Scene A position's pieces, and how they came there.
 * @property {Piece[]} pieces
 * @property {string[]} lines
 * @property {[from: Piece, to: Piece][]} moved
 * @property {Piece[]} added
 * @property {Piece[]} removed
 * @property {number[]} named The squares that the move's label names.
 * @property {number[] | undefined} heading The direction that it names.
 *
 * @typedef {object} Gesture
 * @property {number[]} from The squares on which the move is begun.
 * @property {number[]} to Those on which it is ended, if it takes two steps.
 * @property {Piece | undefined} piece The one that is carried.
 * @property {number[] | undefined} shift How far.
 * @property {number[] | undefined} heading
 * @property {number} taken How many pieces it removes, if that is all it does.
 */

/** @type {Record<string, number[]>} */
const HEADINGS = {
  north: [0, -1],
  up: [0, -1],
  south: [0, 1],
  down: [0, 1],
  west: [-1, 0],
  left: [-1, 0],
  east: [1, 0],
  right: [1, 0],
};

let keysMade = 0;

/** @param {Piece} piece */
export function squaresOf(piece) {
  return piece.glyph.offsets.map(offset => piece.square + offset);
}

/**
 * @param {Art} art
 * @param {number} square
 */
export function centreOf(art, square) {
  const [x, y] = art.squares[square] ?? [0, 0];
  return [x, y];
}

/**
 * @param {Art} art
 * @param {number} from
 * @param {number} to
 */
export function shiftOf(art, from, to) {
  const start = centreOf(art, from);
  return centreOf(art, to).map((end, axis) => end - start[axis]);
}

/**
 * The piece that a move is about: the one that its label names, or else the only one that moved.
 * @param {Scene} scene
 */
export function carried({moved, named}) {
  return moved.find(([from]) => squaresOf(from).includes(named[0])) ?? (moved.length === 1 ? moved[0] : undefined);
}

/**
 * Pairs each piece that has come with one of its kind that has gone: a named one, or else the nearest.
 * @param {Art} art
 * @param {Scene} scene
 */
function pairUp(art, scene) {
  for (const piece of scene.added.filter(({glyph}) => glyph.kind)) {
    /** @param {Piece} old */
    const distance = old =>
      squaresOf(old).includes(scene.named[0]) ? 0 : Math.hypot(...shiftOf(art, old.square, piece.square));
    const [old] = scene.removed
      .filter(({glyph}) => glyph.kind === piece.glyph.kind)
      .sort((a, b) => distance(a) - distance(b));
    if (!old) continue;
    scene.moved.push([old, Object.assign(piece, {key: old.key, glyph: old.glyph})]);
    scene.removed.splice(scene.removed.indexOf(old), 1);
    scene.added.splice(scene.added.indexOf(piece), 1);
  }
}

/**
 * @param {Art} art
 * @param {Frame} frame
 * @param {Scene} [before]
 * @returns {Scene}
 */
export function sceneOf(art, {label, placed, lines}, before) {
  /** @type {(glyph: Glyph, square: number) => string} */
  const spot = (glyph, square) => `${square} ${glyph.kind || glyph.id}`;
  const gone = new Map(before?.pieces.map(piece => [spot(piece.glyph, piece.square), piece]));
  const [pieces, added] = /** @type {Piece[][]} */ ([[], []]);
  for (let at = 0; at < placed.length; at += 2) {
    const [glyph, square] = [art.glyphs[placed[at]], placed[at + 1]];
    const piece = gone.get(spot(glyph, square)) ?? {key: ++keysMade, glyph, square};
    if (!gone.delete(spot(glyph, square)) && before) added.push(piece);
    pieces.push(piece);
  }
  const words = label.toLowerCase().split(/\W+/);
  // A square's name may follow a letter, as in a3xb4 and Rc2.
  /** @param {string} name */
  const squareNamed = name => art.squares.findIndex(square => square?.[2] === name);
  const named = (label.toLowerCase().match(/[a-z]+\d+/g) ?? [])
    .map(name => Math.max(squareNamed(name), squareNamed(name.slice(1))))
    .filter(square => square >= 0);
  const heading = words.filter(word => Object.hasOwn(HEADINGS, word)).map(word => HEADINGS[word])[0];
  /** @type {Scene} */
  const scene = {pieces, lines, moved: [], added, removed: [...gone.values()], named, heading};
  // A move that names one square and no way places or presses something, and what else changes has not slid.
  if (named.length !== 1 || heading || (added.length === 1 && gone.size === 1)) pairUp(art, scene);
  const [pushed] = (art.roams && carried(scene)) || [];
  if (pushed) {
    scene.pieces = pieces.map(piece => (piece.glyph.text === '@' ? {...piece, square: pushed.square} : piece));
  }
  return scene;
}

/**
 * @param {Film} film
 * @param {Scene[]} scenes Those of its first frames, to go on from.
 */
export function scenesOf({art, frames}, scenes = []) {
  for (const frame of frames.slice(scenes.length)) scenes.push(sceneOf(art, frame, scenes.at(-1)));
  return scenes;
}

/**
 * Where a move that carries nothing is made: where a piece comes to an empty square, or else where one goes.
 * @param {Art} art
 * @param {Scene} scene
 */
function changedSquares(art, {added, removed}) {
  const [come, gone] = [added, removed].map(pieces =>
    pieces.filter(({glyph}) => glyph.kind || !art.piles).flatMap(squaresOf),
  );
  const [filled, emptied] = [
    come.filter(square => !gone.includes(square)),
    gone.filter(square => !come.includes(square)),
  ];
  const isNumber = added.every(({glyph}) => !glyph.kind);
  return (isNumber ? [emptied, filled] : [filled, emptied, come]).find(squares => squares.length > 0) ?? [];
}

/**
 * @param {Art} art
 * @param {Scene} after
 * @returns {Gesture}
 */
export function gestureOf(art, after) {
  const {moved, named, added, removed} = after;
  const one = carried(after);
  const moves = one ? [one] : moved;
  const shifts = moves.map(([from, to]) => shiftOf(art, from.square, to.square));
  const ways = new Set(shifts.map(shift => shift.map(Math.sign).join()));
  const heading =
    after.heading ?? (ways.size === 1 && !art.piles && shifts[0].includes(0) ? shifts[0].map(Math.sign) : undefined);
  const only = {piece: one?.[0], shift: one && shifts[0], heading, taken: 0};
  if (named.length > 0 && !one) {
    return {...only, from: named.length > 2 ? named : named.slice(0, 1), to: named.length === 2 ? named.slice(1) : []};
  }
  if (moves.length > 0) {
    return {...only, from: moves.flatMap(([from]) => squaresOf(from)), to: moves.flatMap(([, to]) => squaresOf(to))};
  }
  const takes = added.every(({glyph}) => !glyph.kind);
  return {
    ...only,
    from: changedSquares(art, after),
    to: [],
    taken: takes ? removed.filter(({glyph}) => glyph.kind).length : 0,
  };
}
