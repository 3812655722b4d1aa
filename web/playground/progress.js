// Shows a search that takes more than a moment, with a button to stop it.
import {counted, find} from '../../src/draw/page/dom.js';
/** @import {Engine} from '../player/engine.js' */

const MOMENT = 400;

/** @param {Engine} engine */
export function watch(engine) {
  const [footer, text] = [find('footer', HTMLElement), find('#progress', HTMLElement)];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  find('#stop', HTMLElement).onclick = () => engine.stop();
  engine.onProgress = progress => {
    if (progress) {
      const {activity, positions, depth, bytes, seconds} = progress;
      const parts = [
        counted(positions, 'position'),
        depth > 0 && `depth ${depth}`,
        `${Math.round(bytes / 2 ** 20)}\u00a0MB`,
        `${Math.round(seconds)}\u00a0s`,
      ];
      text.textContent = `${activity[0].toUpperCase()}${activity.slice(1)}: ${parts.filter(Boolean).join(', ')}`;
      return;
    }
    clearTimeout(timer);
    text.textContent = 'Searching';
    if (progress === null) timer = setTimeout(() => Object.assign(footer, {hidden: false}), MOMENT);
    else footer.hidden = true;
  };
}
