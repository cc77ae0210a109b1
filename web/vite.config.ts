/** Builds the page from the library in dist/, to a folder that works under any path. */
import { defineConfig } from 'vite';
import { PAGE_POLICY } from '#page';

// workerpool asks for these only in Node.
const external = ['os', 'child_process', 'worker_threads'];

export default defineConfig({
  base: './',
  logLevel: 'warn',
  worker: {
    format: 'es',
    rolldownOptions: {
      external,
      checks: { ineffectiveDynamicImport: false },
    },
  },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: { external },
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
