import js from '@eslint/js';
import globals from 'globals';

export default [
    {ignores: ['build*/']},
    js.configs.recommended,
    {files: ['web/**', 'site/**'], languageOptions: {globals: globals.browser}},
    // The end-to-end tests run on Node, and hand some functions to the browser.
    {
        files: ['tests/web/**', 'bench/*.js'],
        languageOptions: {globals: {...globals.node, ...globals.browser}},
    },
    {
        rules: {
            'curly': 'error',
            'eqeqeq': 'error',
            'indent': ['error', 4],
            'max-len': ['error', 110],
            'max-lines-per-function': ['error', 80],
            'no-shadow': 'error',
            'no-var': 'error',
            'prefer-const': 'error',
            'quotes': ['error', 'single', {avoidEscape: true}],
            'semi': 'error',
            // Users' text must stay text.
            'no-restricted-properties': ['error',
                ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({property}))],
        },
    },
];
