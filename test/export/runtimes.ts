/** Runs each export in its own runtime. Each takes a model and records, and gives the columns of `predict`. */
import { execFileSync, spawnSync } from 'node:child_process';
import { transformSync } from 'esbuild';
import { InferenceSession, Tensor } from 'onnxruntime-web';
import initSqlJs from 'sql.js';
import { exportModel } from '../../src/index.js';

const run = (program, words, input) =>
  execFileSync(program, words, { input, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });
const quoted = (text, mark) => mark + text.replaceAll(mark, mark + mark) + mark;

/** The table as someone would have loaded it: numbers as doubles, and anything else as text. */
function tableOf(rows) {
  const names = Object.keys(rows[0]);
  const typeOf = (name) =>
    rows.some((row) => typeof row[name] === 'string')
      ? 'TEXT'
      : rows.some((row) => typeof row[name] === 'boolean')
        ? 'BOOLEAN'
        : 'DOUBLE PRECISION';
  return {
    names,
    create: `CREATE TEMPORARY TABLE input (${names.map((name) => `${quoted(name, '"')} ${typeOf(name)}`)});`,
  };
}

async function typescript(model, rows) {
  const { code } = transformSync(await exportModel(model, { to: 'typescript' }), { loader: 'ts' });
  const main = `console.log(JSON.stringify(JSON.parse(${JSON.stringify(JSON.stringify(rows))}).map((row) => predict(row))));`;
  return JSON.parse(run(process.execPath, ['--input-type=module'], code + main));
}

async function python(model, rows) {
  const main = `import json\nprint(json.dumps([predict(row) for row in json.loads(${JSON.stringify(JSON.stringify(rows))})]))`;
  return JSON.parse(
    run('python3', ['-W', 'error', '-'], (await exportModel(model, { to: 'python' })) + main),
  );
}

/** An empty database with SQLite's own math functions, and not those that sql.js adds. */
export async function openSqlite() {
  return new (await initSqlJs({ useOldExtensionFunctions: false })).Database();
}

async function sqlite(model, rows) {
  const database = await openSqlite();
  const { names, create } = tableOf(rows);
  database.run(create);
  for (const row of rows)
    database.run(
      `INSERT INTO input VALUES (${names.map(() => '?')})`,
      names.map((name) => row[name]),
    );
  const [{ columns, values }] = database.exec(await exportModel(model, { to: 'sql' }));
  database.close();
  // SQLite has 1 and 0 for true and false.
  const isBoolean = typeof model.output.labels?.[0] === 'boolean';
  return values.map((row) =>
    Object.fromEntries(columns.map((name, at) => [name, isBoolean && at === 0 ? row[at] === 1 : row[at]])),
  );
}

/** `setUp` may change the table's types first. */
export async function postgresql(model, rows, setUp = '') {
  const { names, create } = tableOf(rows);
  const values = rows.map(
    (row) => `(${names.map((name) => (row[name] === null ? 'NULL' : quoted(String(row[name]), "'")))})`,
  );
  const script = `${create} INSERT INTO input VALUES ${values}; ${setUp}
    SELECT json_agg(answers) FROM (${await exportModel(model, { to: 'sql' })}) AS answers;`;
  return JSON.parse(
    run('psql', ['--no-psqlrc', '--quiet', '--tuples-only', '--no-align', '--set=ON_ERROR_STOP=1'], script),
  );
}

async function onnx(model, rows) {
  const session = await InferenceSession.create(await exportModel(model, { to: 'onnx' }));
  const feeds = session.inputNames.map((port) => {
    const { name, type, dates } = model.columns.find(({ name }) => [name, `input_${name}`].includes(port));
    const cells = rows.map((row) => row[name]);
    const timeOf = (text) =>
      Date.parse(dates.unit === 'days' ? text.slice(0, 10) : text.replace(/[T ][\d:.]+$/, '$&Z'));
    return [
      port,
      type === 'category'
        ? new Tensor(
            'string',
            cells.map((cell) => String(cell ?? '').trim()),
          )
        : new Tensor(
            'float64',
            cells.map((cell) => (dates && cell ? timeOf(cell) : Number(String(cell) || NaN))),
          ),
    ];
  });
  const results = Object.entries(await session.run(Object.fromEntries(feeds)));
  await session.release();
  return rows.map((_, row) =>
    Object.fromEntries(
      results.map(([name, { type, data }]) => [name, type === 'bool' ? data[row] === 1 : data[row]]),
    ),
  );
}

/** scripts/with-postgresql.sh starts a server and sets this. Beside it, as in CI, no runtime may be skipped. */
export const hasPostgresql = Boolean(process.env.HALFSPACE_TEST_POSTGRESQL);

/** Each runtime, with the reason to skip it if there is one. */
export const RUNTIMES = [
  ['Node', typescript],
  ['SQLite', sqlite],
  ['onnxruntime', onnx],
  [
    'Python',
    python,
    !hasPostgresql && spawnSync('python3', ['--version']).status !== 0 && 'python3 is not installed',
  ],
  ['PostgreSQL', postgresql, !hasPostgresql && 'no PostgreSQL server: use scripts/with-postgresql.sh'],
];
