// usage: node ask.js ramify.mjs    Answers a JSON list of [rules, parameters, start, verb, options] on standard input.
import {text} from 'node:stream/consumers';
import {pathToFileURL} from 'node:url';

const {load} = await import(pathToFileURL(process.argv[2]));
for (const [rules, parameters, start, verb, options] of JSON.parse(await text(process.stdin))) {
  try {
    console.log(JSON.stringify(await (await load(rules, parameters, start))[verb](options)));
  } catch ({name, message, line, column}) {
    console.log(JSON.stringify({name, message, line, column}));
  }
}
