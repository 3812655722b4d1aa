// The page's side of a worker. Calls are answered in order.
import {readAnswer} from '../../bindings/web/answer.js';
/** @import {Answers, Call, Progress} from '../../bindings/web/calls.js' */

/** What a search may take. A browser gives WebAssembly 2 GB at most, and a table that grows is copied. */
const MEMORY = '768M';

export class Stopped extends Error {
  message = 'Stopped.';
}

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{resolve: (answer: string) => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  /** @type {(progress: Progress | null | undefined) => void} Gets null as work begins, and nothing as it ends. */
  onProgress = () => {};

  /**
   * @param {WebAssembly.Module} module
   * @param {string} script The worker's address.
   */
  constructor(module, script) {
    this.module = module;
    this.script = script;
  }

  /**
   * @template {keyof Answers} Verb
   * @param {Verb} verb
   * @param {Call} call
   * @returns {Promise<Answers[Verb]>}
   */
  async ask(verb, call = {}) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({verb, call: {...call, options: {memory: MEMORY, ...call.options}}});
    this.onProgress(null);
    return readAnswer(await new Promise((resolve, reject) => this.#waiting.push({resolve, reject})));
  }

  /**
   * Ends whatever is running. A search cannot be reached while it runs, so the worker goes, and its caches with it.
   * @param {Error} reason
   */
  stop(reason = new Stopped()) {
    if (this.#waiting.length === 0) return;
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const {reject} of this.#waiting.splice(0)) reject(reason);
    this.onProgress(undefined);
  }

  #start() {
    const worker = new Worker(this.script);
    worker.postMessage(this.module);
    worker.onerror = () => this.stop(new Error('The engine could not be started.'));
    worker.onmessage = ({data}) => {
      if (worker !== this.#worker) return;
      if (data.crash) {
        this.stop(new Error(`The engine ran out of memory or of stack, and has been restarted (${data.crash}).`));
      } else if (data.progress) {
        this.onProgress(data.progress);
      } else {
        this.#waiting.shift()?.resolve(data.answer);
        if (this.#waiting.length === 0) this.onProgress(undefined);
      }
    };
    return worker;
  }
}

/** @typedef {{quick: Engine, search: Engine}} Engines One for what must be answered at once, and one to search. */

/**
 * @param {WebAssembly.Module} module
 * @param {string} script
 * @returns {Engines}
 */
export function startEngines(module, script) {
  return {quick: new Engine(module, script), search: new Engine(module, script)};
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
