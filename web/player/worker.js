// Runs the engine off the page's thread. The first message is the compiled module, and each later one a call.
import {startEngine} from '../../bindings/web/calls.js';

/** @type {ReturnType<typeof startEngine> | undefined} */
let engine;

self.onmessage = async ({data}) => {
  if (!engine) {
    engine = startEngine(data, progress => self.postMessage({progress}));
    return;
  }
  try {
    self.postMessage({answer: (await engine)(data.verb, data.call)});
  } catch (error) {
    self.postMessage({crash: String(error)});
  }
};
