// The module that Emscripten writes.
import type {Progress} from './calls.js';

interface Hooks {
  onProgress(progress: Progress): void;
  locateFile(name: string): string;
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): unknown;
}

interface Engine {
  HEAPU8: Uint8Array;
  UTF8ToString(address: number): string;
  _malloc(bytes: number): number;
  _free(address: number): void;
  _ramify_call(input: number, jsonBytes: number, fileBytes: number): number;
}

export default function instantiate(hooks: Hooks): Promise<Engine>;
