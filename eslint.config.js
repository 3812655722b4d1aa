import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: {globals: globals.browser},
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-restricted-properties': ['error', {property: 'innerHTML', message: 'Text from a rules file must stay text.'}],
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {files: ['tests/**', 'web/build.js', 'bench/**'], languageOptions: {globals: globals.node}},
];
