/** Builds dist/: the kernels to inlined WebAssembly, the source to JavaScript, and the worker to one file. */
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import asc from 'assemblyscript/asc';
import { build } from 'esbuild';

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

// One classic script starts sooner than a graph of modules, and loads in Node and in browsers alike.
await build({
  entryPoints: ['src/worker.ts'],
  outfile: 'dist/worker.cjs',
  bundle: true,
  format: 'iife',
  platform: 'node',
  logLevel: 'error',
});
