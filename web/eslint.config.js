// Run from the project's root, so that it reaches examples/web too.

import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['web/dist', 'web/src/generated'] },
  js.configs.recommended,
  { files: ['**/*.ts'], extends: [typescript.configs.strict] },
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: 'error',
      'max-lines': ['error', 500],
      'max-lines-per-function': ['error', 100],
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
);
