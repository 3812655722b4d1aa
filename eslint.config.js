import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    languageOptions: {globals: globals.browser},
    plugins: {stylistic},
    rules: {
      'eqeqeq': 'error',
      'no-eval': 'error',
      'no-restricted-properties': ['error', {property: 'innerHTML', message: 'Text from a rules file must stay text.'}],
      'no-var': 'error',
      'prefer-const': 'error',
      'stylistic/max-len': ['error', 120],
      'stylistic/quotes': ['error', 'single', {avoidEscape: true}],
      'stylistic/semi': 'error',
    },
  },
  {files: ['tests/**', 'web/build.js', 'bench/**'], languageOptions: {globals: globals.node}},
];
