// Making elements. Text from a rules file goes in only as text.

const SVG = 'http://www.w3.org/2000/svg';

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {ParentNode} parent
 * @param {Name} name
 * @param {Partial<HTMLElementTagNameMap[Name]>} properties
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function add(parent, name, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(name), properties));
}

/**
 * @template {keyof SVGElementTagNameMap} Name
 * @param {ParentNode} parent
 * @param {Name} name
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElementTagNameMap[Name]}
 */
export function addSvg(parent, name, attributes = {}, text = '') {
  const element = parent.appendChild(document.createElementNS(SVG, name));
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  element.textContent = text;
  return element;
}

/**
 * @param {ParentNode} parent
 * @param {string} text
 * @param {() => void} action
 * @param {string} label For a screen reader, where the text is a sign.
 */
export function addButton(parent, text, action, label = '') {
  const button = add(parent, 'button', {type: 'button', textContent: text, onclick: () => action()});
  if (label) Object.assign(button, {title: label, ariaLabel: label});
  return button;
}

/**
 * Only for the engine's own markup, in which all text is escaped.
 * @param {string} markup The inside of an SVG picture.
 */
export function parseSvg(markup) {
  const whole = `<svg xmlns="${SVG}" xmlns:xlink="http://www.w3.org/1999/xlink">${markup}</svg>`;
  return [...new DOMParser().parseFromString(whole, 'image/svg+xml').documentElement.children];
}

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
