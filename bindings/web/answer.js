// The engine's answers, and its errors.

/** Bad input. The message names the place and the cause. */
export class InputError extends Error {
  name = 'InputError';

  /** @param {string} message */
  constructor(message) {
    super(message);
    const [, line, column] = /^rules:(\d+):(?:(\d+):)? error: /.exec(message) ?? [];
    /** In the rules, counted from 1, if the fault has a place there. */
    this.line = line ? Number(line) : undefined;
    this.column = column ? Number(column) : undefined;
  }
}

/**
 * @param {string} text
 * @returns {any}
 */
export function readAnswer(text) {
  const answer = JSON.parse(text);
  if (answer.status === 'error') throw new InputError(answer.error);
  return answer;
}
