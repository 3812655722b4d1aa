// Labelled fields that edit an object's properties.
import {add} from '../../src/draw/page/dom.js';

export class Fields {
  /**
   * @param {HTMLElement} parent
   * @param {Record<string, unknown>} values
   * @param {() => void} onChange
   */
  constructor(parent, values, onChange) {
    this.element = add(parent, 'div', {className: 'fields'});
    this.values = values;
    this.onChange = onChange;
  }

  /**
   * @param {string} name
   * @param {string} title
   * @param {Partial<HTMLInputElement>} properties
   */
  input(name, title, properties = {type: 'text'}) {
    const label = add(this.element, 'label', {textContent: title, className: properties.type === 'text' ? 'wide' : ''});
    const input = add(label, 'input', {name, spellcheck: false, autocapitalize: 'off', ...properties});
    const property = input.type === 'checkbox' ? 'checked' : 'value';
    Object.assign(input, {[property]: this.values[name]}).oninput = () => this.#set(name, input[property]);
    return label;
  }

  /**
   * @param {string} name
   * @param {string} title
   * @param {Record<string, string>} choices Each value's text.
   */
  select(name, title, choices) {
    const menu = add(add(this.element, 'label', {textContent: title}), 'select', {
      name,
      onchange: () => this.#set(name, menu.value),
    });
    menu.append(...Object.entries(choices).map(([value, text]) => new Option(text, value)));
    if (!Object.hasOwn(choices, String(this.values[name]))) this.values[name] = Object.keys(choices)[0];
    menu.value = String(this.values[name]);
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  #set(name, value) {
    this.values[name] = value;
    this.onChange();
  }
}

/**
 * A field for each parameter. One that is emptied has its default again.
 * @param {HTMLElement} parent
 * @param {{name: string, value: string}[]} parameters
 * @param {Record<string, string>} settings Those that the user has changed.
 * @param {() => void} onChange
 */
export function showParameters(parent, parameters, settings, onChange) {
  const typing = parent.contains(document.activeElement) ? document.activeElement?.closest('label') : null;
  for (const label of [...parent.children]) {
    if (label !== typing) label.remove();
  }
  let isBefore = Boolean(typing);
  for (const {name, value} of parameters) {
    if (name === typing?.title) {
      isBefore = false;
      continue;
    }
    const isChanged = Object.hasOwn(settings, name);
    const text = isChanged ? settings[name] : value.replace(/^\n|\n$/g, '');
    const lines = text.split('\n');
    const width = Math.min(48, lines.reduce((most, line) => Math.max(most, line.length), 3) + 1);
    const label = add(parent, 'label', {textContent: name, title: name});
    const field =
      lines.length > 1
        ? add(label, 'textarea', {rows: Math.min(lines.length, 7), cols: width + 2, wrap: 'off'})
        : add(label, 'input', {type: 'text', size: width});
    Object.assign(field, {name, value: text, spellcheck: false, className: isChanged ? 'changed' : ''}).oninput =
      () => {
        if (field.value.trim()) settings[name] = field.value;
        else delete settings[name];
        onChange();
      };
    if (isBefore) typing?.before(label);
  }
}
