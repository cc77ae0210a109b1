/** Builds dist/: the kernels to inlined WebAssembly, the source to JavaScript, the worker to one file, and the page. */
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';
import { build as buildPage } from 'vite';
import { licencesText } from './licences.js';

/** Compiles kernels/NAME/index.ts to src/kernels/NAME.ts, whose default export is the module in base64. */
async function buildKernel(name: string): Promise<void> {
  let binary: Uint8Array | string = '';
  // Warning 112 takes a vector passed between a kernel's own files for one passed to JavaScript.
  const flags =
    '-O3 --runtime stub --enable simd --noAssert --disableWarning 112 --use abort= --outFile kernel.wasm';
  const { error } = await asc.main([`kernels/${name}/index.ts`, ...flags.split(' ')], {
    stderr: process.stderr,
    writeFile: (_, contents) => void (binary = contents),
  });
  if (error) throw error;
  const base64 = Buffer.from(binary).toString('base64');
  writeFileSync(`src/kernels/${name}.ts`, `export default '${base64}' as string;\n`);
}

/** Bundles stdlib's erfcx, with its licence notices, to src/kernels/erfcx.ts. Unbundled it is 145 packages. */
async function bundleErfcx(): Promise<void> {
  await build({
    stdin: { contents: "import f from '@stdlib/math-base-special-erfcx'; export default f", resolveDir: '.' },
    outfile: 'src/kernels/erfcx.ts',
    banner: { js: '// @ts-nocheck' },
    bundle: true,
    format: 'esm',
    logLevel: 'error',
  });
}

for (const folder of ['dist', 'src/kernels']) rmSync(folder, { recursive: true, force: true });
mkdirSync('src/kernels');
for (const name of readdirSync('kernels')) {
  if (existsSync(`kernels/${name}/index.ts`)) await buildKernel(name);
}
await bundleErfcx();
const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
execFileSync(process.execPath, [tsc], { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);

// One script starts sooner than a graph of modules. A browser's must end in .js, as hosts know no .cjs.
for (const [platform, outfile] of [
  ['node', 'dist/worker.cjs'],
  ['browser', 'dist/worker.browser.js'],
] as const) {
  const minify = platform === 'browser';
  await build({
    entryPoints: ['src/worker.ts'],
    outfile,
    platform,
    minify,
    // workerpool asks for these only in Node.
    external: ['os', 'child_process', 'worker_threads'],
    bundle: true,
    format: 'iife',
    logLevel: 'error',
  });
}
await buildPage({ root: 'web' });
writeFileSync('dist/web/licences.txt', licencesText());
