import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['test/fixtures/'] },
  js.configs.recommended,
  { rules: { curly: 'error', eqeqeq: 'error', 'no-shadow': 'error', 'prefer-const': 'error' } },
  { ignores: ['src/page.js'], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ['src/page.js'], languageOptions: { globals: globals.browser } },
];
