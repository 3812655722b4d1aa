// Bundles the pages and ramify.mjs around the compiled engine, into build/web/. scripts/web runs it.
import {build} from 'esbuild';
import {createHash} from 'node:crypto';
import {copyFile, mkdir, readFile, writeFile} from 'node:fs/promises';
import {deflateSync} from 'node:zlib';

const OUT = 'build/web';

/**
 * @param {string} entry
 * @param {'esm' | 'iife'} format
 */
async function bundle(entry, format = 'esm') {
  const {outputFiles} = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format,
    target: ['chrome123', 'firefox128', 'safari17.5'],
    external: ['node:*'],
    define: format === 'iife' ? {'import.meta.url': '""'} : {},
    logLevel: 'warning',
  });
  return outputFiles?.[0].text ?? '';
}

const [worker, script, notices] = [
  await bundle('web/player/worker.js', 'iife'),
  await bundle('web/player/saved.js'),
  await readFile('web/notices.txt', 'utf8'),
];
/** @type {Record<string, string>} */
const parts = {
  worker,
  script,
  notices,
  hash: `sha256-${createHash('sha256').update(script).digest('base64')}`,
  style: await bundle('web/player/player.css'),
  engine: deflateSync(await readFile(`${OUT}/ramify.wasm`), {level: 9}).toString('base64'),
};
const files = {
  'ramify.mjs': await bundle('bindings/web/ramify.js'),
  'worker.js': worker,
  'playground.js': await bundle('web/playground/main.js'),
  'playground.css': await bundle('web/playground/playground.css'),
  'notices.txt': notices,
  'saved.html': (await readFile('web/player/saved.html', 'utf8')).replace(
    /\{\{(\w+)\}\}/g,
    (mark, name) => parts[name] ?? mark,
  ),
};
await mkdir(OUT, {recursive: true});
for (const [name, text] of Object.entries(files)) await writeFile(`${OUT}/${name}`, text);
await copyFile('web/playground/index.html', `${OUT}/index.html`);
