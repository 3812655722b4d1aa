// Calls into the engine, and the types of what goes in and comes out.
import instantiate from '#engine';
/** @import {Film, Frame} from '../../src/draw/page/pieces.js' */

/**
 * @typedef {object} Source What makes a problem.
 * @property {string} rules Their text, or a name from the catalog.
 * @property {Record<string, unknown>} settings
 * @property {string | null} [position]
 * @property {string} [after]
 *
 * @typedef {Record<string, string | number | boolean | undefined>} Options The command line's, as `alpha_beta`.
 * @typedef {{title: string, text: string}} Level
 *
 * @typedef {object} Call
 * @property {Source} [source]
 * @property {number[]} [path] Moves from the start, each by its place among the legal ones.
 * @property {Options} [options]
 * @property {string} [text] A pack, an expression, or a tree's leaves.
 * @property {Record<string, string>} [variables] Of an expression.
 * @property {Level[]} [levels] For a report on each.
 * @property {Uint8Array} [file]
 *
 * @typedef {{activity: string, depth: number, positions: number, bytes: number, seconds: number}} Progress
 * @typedef {Record<string, any>} Result What the command line prints with --json.
 *
 * @typedef {object} Description
 * @property {string} name
 * @property {string} description
 * @property {boolean} game
 * @property {boolean} scored
 * @property {boolean} chance
 * @property {string[]} about
 * @property {{name: string, value: string}[]} parameters
 * @property {Level[]} levels Those that the file itself holds.
 * @property {string[]} notes
 *
 * @typedef {Frame & {outcomes: {place: number, probability: number}[]}} Choice
 * @typedef {Film & {movers: string[], choices: Choice[], over: boolean, score: number, cost: number}} View
 * @typedef {{choice: number | null, outlook: string, stopped: string}} Advice
 *
 * @typedef {object} PictureNode
 * @property {number} depth
 * @property {'square' | 'circle' | 'card' | 'diamond' | 'token'} shape
 * @property {string} text
 * @property {string} move
 * @property {string} note
 * @property {string} window
 * @property {number} number
 * @property {boolean} faint
 * @property {boolean} cut
 *
 * @typedef {{svg: string, nodes: PictureNode[], stopped: string}} Picture The nodes are in preorder, as in the SVG.
 *
 * @typedef {object} Answers By verb.
 * @property {Result} solve
 * @property {Result} count
 * @property {Result} analyze
 * @property {Result} moves
 * @property {Result} tree
 * @property {{models: {name: string, game: boolean, rules: string}[]}} catalog
 * @property {{text: string, isRules: boolean}} file
 * @property {{levels: Level[]}} split
 * @property {Description} describe
 * @property {View} view
 * @property {Advice} advise
 * @property {{html: string}} report
 * @property {{svg: string}} board
 * @property {{answer: Result, film: Film | null}} solution
 * @property {Picture} picture
 * @property {Picture} leaves
 * @property {Picture & Result} expression
 */

/**
 * Starts an engine. It answers in JSON text, which unlike a deep tree can always be sent on to another thread.
 * @param {WebAssembly.Module} module
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<(verb: keyof Answers, call: Call) => string>}
 */
export async function startEngine(module, onProgress) {
  const engine = await instantiate({
    onProgress,
    locateFile: name => name,
    instantiateWasm: (imports, receive) => WebAssembly.instantiate(module, imports).then(receive),
  });
  return (verb, {file = new Uint8Array(), ...call}) => {
    const json = new TextEncoder().encode(JSON.stringify({verb, ...call}));
    const input = engine._malloc(json.length + file.length);
    engine.HEAPU8.set(json, input);
    engine.HEAPU8.set(file, input + json.length);
    const answer = engine.UTF8ToString(engine._ramify_call(input, json.length, file.length));
    engine._free(input);
    return answer;
  };
}
