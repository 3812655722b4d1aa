// ramify.mjs: Ramify for Node and for web pages. A search holds its thread, so a page should use it in a worker.
import {readAnswer} from './answer.js';
import {startEngine} from './calls.js';
/** @import {Answers, Call, Options, Result, Source} from './calls.js' */

export {InputError} from './answer.js';

/** @type {ReturnType<typeof startEngine> | undefined} */
let engine;

async function compile() {
  const address = new URL('ramify.wasm', import.meta.url);
  const isFile = address.protocol === 'file:';
  return WebAssembly.compile(
    isFile ? await (await import('node:fs/promises')).readFile(address) : await (await fetch(address)).arrayBuffer(),
  );
}

/**
 * @param {keyof Answers} verb
 * @param {Call} call
 * @returns {Promise<Result>}
 */
async function ask(verb, call) {
  const answer = await (engine ??= compile().then(module => startEngine(module, () => {})));
  return readAnswer(answer(verb, call));
}

/** Each question takes the command line's options, such as {time: '10s', each: true}, and gives its JSON. */
class Problem {
  #source;

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
  }

  /** @param {Options} [options] */
  solve(options) {
    return ask('solve', {source: this.#source, options});
  }

  /** @param {Options} [options] */
  count(options) {
    return ask('count', {source: this.#source, options});
  }

  /** @param {Options} [options] */
  analyze(options) {
    return ask('analyze', {source: this.#source, options});
  }

  moves() {
    return ask('moves', {source: this.#source});
  }

  /** @param {Options} [options] With a `format` such as 'svg', the result has the picture as `text`. */
  tree(options) {
    return ask('tree', {source: this.#source, options});
  }
}

/**
 * Rejects with an `InputError` if the rules or the parameters are at fault.
 * @param {string} rules A name from the catalog, or the text of a rules file, a PuzzleScript game or a .tws file.
 * @param {Record<string, unknown>} parameters
 * @param {{position?: string, after?: string}} start The command line's POSITION and --after.
 */
export async function load(rules, parameters = {}, start = {}) {
  const source = structuredClone({...start, rules, settings: parameters});
  await ask('describe', {source});
  return new Problem(source);
}
