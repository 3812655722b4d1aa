// The editor. It colours rules by the same grammar as other editors do.
import {defaultKeymap, history, historyKeymap, indentWithTab} from '@codemirror/commands';
import {HighlightStyle, StreamLanguage, bracketMatching, indentUnit, syntaxHighlighting} from '@codemirror/language';
import {setDiagnostics} from '@codemirror/lint';
import {EditorView, keymap, lineNumbers} from '@codemirror/view';
import {tags} from '@lezer/highlight';
import {InputError} from '../../bindings/web/answer.js';
import grammar from '../../editors/rules.tmLanguage.json' with {type: 'json'};

/** By the first part of a TextMate scope. */
const TOKENS = new Map([
  ['keyword', 'keyword'],
  ['storage', 'keyword'],
  ['comment', 'comment'],
  ['constant', 'atom'],
  ['support', 'typeName'],
]);

/** @type {{name?: string, match?: string}[]} */
const rules = [...grammar.patterns, ...grammar.repository.expression.patterns];
const patterns = rules.flatMap(({name = 'keyword', match}) =>
  match
    ? [
        {
          token: name.includes('operator') ? null : (TOKENS.get(name.split('.')[0]) ?? null),
          pattern: new RegExp(match, 'y'),
        },
      ]
    : [],
);

const language = StreamLanguage.define({
  startState: () => ({inPicture: false}),
  token(stream, state) {
    if (state.inPicture || stream.match('"""')) {
      state.inPicture = !stream.match(/^.*?"""/);
      if (state.inPicture) stream.skipToEnd();
      return 'string';
    }
    if (stream.match(/^"(\\.|[^"\\])*"?/)) return 'string';
    for (const {token, pattern} of patterns) {
      pattern.lastIndex = stream.pos;
      if (!pattern.exec(stream.string)?.[0]) continue;
      stream.pos = pattern.lastIndex;
      return token;
    }
    stream.next();
    return null;
  },
  languageData: {commentTokens: {line: '#'}},
});

const colours = HighlightStyle.define([
  {tag: tags.keyword, color: 'var(--focus)', fontWeight: '600'},
  {tag: tags.comment, color: 'var(--soft)', fontStyle: 'italic'},
  {tag: tags.string, color: 'light-dark(#0c7a43, #7fd6a4)'},
  {tag: tags.atom, color: 'light-dark(#a14e00, #f5b66a)'},
  {tag: tags.typeName, color: 'var(--blue)'},
]);

export class Editor {
  #isSetting = false;

  /**
   * @param {HTMLElement} parent
   * @param {(text: string) => void} onEdit
   */
  constructor(parent, onEdit) {
    this.view = new EditorView({
      parent,
      extensions: [
        lineNumbers(),
        history(),
        bracketMatching(),
        indentUnit.of('    '),
        language,
        syntaxHighlighting(colours),
        keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({'aria-label': 'The rules. Escape and then Tab leaves the editor.'}),
        EditorView.domEventHandlers({drop: event => Boolean(event.dataTransfer?.files.length)}),
        EditorView.updateListener.of(update => {
          if (update.docChanged && !this.#isSetting) onEdit(update.state.doc.toString());
        }),
      ],
    });
  }

  /** @param {string} text It can be undone, as an edit can. */
  set(text) {
    const {doc} = this.view.state;
    if (text === doc.toString()) return;
    this.#isSetting = true;
    this.view.dispatch({
      changes: {from: 0, to: doc.length, insert: text},
      selection: {anchor: 0},
      scrollIntoView: true,
    });
    this.#isSetting = false;
  }

  /** @param {unknown} error It is underlined if it has a place in the rules. Anything else clears the line. */
  underline(error) {
    const {state} = this.view;
    const diagnostics = [];
    if (error instanceof InputError && error.line) {
      const line = state.doc.line(Math.min(error.line, state.doc.lines));
      // The engine counts characters, and marks the place with ^~~ below the line.
      /** @param {number} characters */
      const place = characters => line.from + [...line.text].slice(0, characters).join('').length;
      const first = (error.column ?? 1) - 1;
      const length = /^ *\| *(\^~*)$/m.exec(error.message)?.[1].length ?? line.length;
      const message = error.message.split('\n')[0].replace(/^.*?error: /, '');
      diagnostics.push({
        from: place(first),
        to: place(first + length),
        severity: /** @type {const} */ ('error'),
        message,
      });
    }
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }
}
