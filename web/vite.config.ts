/** Builds the page from the library in dist/, to a folder that works under any path. */
import { defineConfig } from 'vite';
import { PAGE_POLICY } from '#page';

const rolldownOptions = {
  // workerpool asks for these only in Node.
  external: ['os', 'child_process', 'worker_threads'],
  checks: { ineffectiveDynamicImport: false },
};

export default defineConfig({
  base: './',
  logLevel: 'warn',
  worker: {
    format: 'es',
    rolldownOptions,
  },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions,
  },
  plugins: [
    {
      name: 'policy',
      apply: 'build',
      transformIndexHtml: () => [
        { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: PAGE_POLICY } },
      ],
    },
  ],
});
