/** Every format gives the model of the CSV, whole or in parts, and no bytes give a crash. */
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import {
  exportModel,
  fit,
  InputError,
  loadModel,
  parseTable,
  predict,
  predictStream,
  readTable,
  saveModel,
  show,
} from '../../../src/index.js';
import { listSheets, readTableFor } from '../../../src/data/formats/index.js';
import { parseParts } from '../../../src/data/formats/csv-parts.js';
import { prepare } from '../../../src/data/prepare.js';
import { runs } from '../../property.js';
import { aimAt, csvOf, patients } from '../../tables.js';
import { asidesIn, chunksOf, collected } from './tools.js';

const rows = patients(80).map(({ age, dose, ward, sick }, row) => ({
  age,
  dose,
  ward: ward.replace('C', 'Süd'),
  seen: new Date(Date.UTC(2024, 0, 1 + row, 14, 30 * (row % 2))),
  sick: +(sick === 'yes' || row > 70),
}));
const names = Object.keys(rows[0]);
const csv = csvOf(rows.map((row) => ({ ...row, seen: row.seen.toJSON() })));
const column = (name) => rows.map((row) => row[name]);

const sheetOf = (lines) =>
  lines.map((line) =>
    line.map((value) => (value instanceof Date ? { value, format: 'dd/mm/yyyy hh:mm' } : value)),
  );
const workbook = (...sheets) =>
  writeWorkbook(sheets.map(([sheet, lines]) => ({ sheet, data: sheetOf(lines) }))).toBuffer();
const lines = [names, ...rows.map(Object.values)];
const parquet = (options) =>
  new Uint8Array(
    parquetWriteBuffer({
      columnData: [
        { name: 'age', type: 'INT64', data: column('age').map((age) => age && BigInt(age)) },
        { name: 'dose', type: 'FLOAT', data: column('dose') },
        { name: 'ward', type: 'STRING', data: column('ward') },
        { name: 'seen', type: 'TIMESTAMP', data: column('seen') },
        { name: 'sick', type: 'INT32', data: column('sick') },
        { name: '__index_level_0__', type: 'INT32', data: [...rows.keys()] },
      ],
      ...options,
    }),
  );

const FILES = {
  'a.xlsx': await workbook(
    ['Empty', []],
    ['Cover', [['Exported on Monday']]],
    ['Visits', [['Visits in 2024'], [], ...lines, [], ['Total', 1]]],
    ['Notes', [['none']]],
  ),
  'a.parquet': parquet({ rowGroupSize: 30 }),
  'gzip.PARQUET': parquet({ codec: 'GZIP', compressors: { GZIP: gzipSync } }),
  'records.json': strToU8(
    JSON.stringify(rows.map((row) => ({ ...row, age: row.age ?? undefined, tags: { toString: 1 } }))),
  ),
  'wrapped.json': strToU8(JSON.stringify({ count: 80, data: rows }).replaceAll('null', 'NaN')),
  'columns.json': strToU8(JSON.stringify(Object.fromEntries(names.map((name) => [name, column(name)])))),
  'a.jsonl': strToU8(`\ufeff${rows.map((row) => JSON.stringify(row)).join('\r\n\r\n')}`),
  'a.csv': strToU8(csv),
  'a.csv.gz': gzipSync(csv),
  'a.json.gz': gzipSync(JSON.stringify(rows)),
  'a.arff': strToU8(
    `@relation r\n${names.map((name) => `@attribute ${name} string\n`).join('')}@data${csv.slice(csv.indexOf('\n'))}`,
  ),
};

const ofCsv = fit(parseTable(csv), { maxRules: 4 });

test.each(Object.keys(FILES))('%s gives the model of the CSV', async (source) => {
  const own = await fit(await readTable(FILES[source], { source }), { maxRules: 4 });
  // Typed numbers have no decimal mark to store.
  const unmarked = (text) => text.replaceAll('"decimal":"point",', '');
  expect(unmarked(own.text)).toBe(unmarked((await ofCsv).text));
});

test.each(['xlsx', 'parquet', 'json', 'jsonl', 'arff'])(
  'reading %s reports progress that rises to its end',
  async (format) => {
    const long = Array.from({ length: 2000 }, (_, x) => ({ x, y: x % 2, z: x % 3 }));
    const values = long.map(Object.values);
    const columnData = ['x', 'y', 'z'].map((name) => ({ name, data: long.map((row) => row[name]) }));
    const content = {
      xlsx: () => workbook(['Long', [['x', 'y', 'z'], ...values]]),
      parquet: () => parquet({ columnData }),
      json: () => JSON.stringify(long),
      jsonl: () => long.map((row) => JSON.stringify(row)).join('\n'),
      arff: () => `@attribute x real\n@attribute y real\n@attribute z real\n@data\n${values.join('\n')}`,
    };
    const steps = [];
    await readTableFor(undefined, await content[format](), { format }, (step) => steps.push(step));
    expect(steps).toEqual(steps.toSorted((a, b) => a - b));
    expect(new Set(steps).size).toBeGreaterThan(2);
    expect(steps.at(-1)).toBeGreaterThan(0.6);
    expect(steps.at(-1)).toBeLessThanOrEqual(1);
  },
);

test('windows-1252 keeps its euro sign', () => {
  const table = parseTable(Uint8Array.from([...strToU8('x,y\n5 '), 0x80, ...strToU8(',1\n')]), {
    encoding: 'windows-1252',
  });
  expect(table.columns[0].cells).toEqual(['5 €']);
});

test('a long integer in JSON keeps its digits', async () => {
  const text = '[{"id": 12345678901234567891, "x": 0.12345678901234567, "note": "NaN 12345678901234567"}]';
  const { columns } = await readTable(text, { format: 'json' });
  expect(columns.map(({ cells }) => cells[0])).toEqual([
    '12345678901234567891',
    Number('0.12345678901234567'),
    'NaN 12345678901234567',
  ]);
});

test('an inch mark does not open a quoted cell', () => {
  const { columns } = parseTable('id,note\n1,5" pipe\n2,"Smith, John"\n3, "a, ""b"", c"\n');
  expect(columns[1].cells).toEqual(['5" pipe', 'Smith, John', 'a, "b", c']);
});

test('a workbook says which of its empty cells are merged cells, or formulas without a result', async () => {
  const notesOf = async (...body) => {
    const bytes = await workbook(['Sheet', [[{ value: 'Title', columnSpan: 2 }, null], ['x', 'y'], ...body]]);
    return (await readTable(bytes, { format: 'xlsx' })).notes.slice(1);
  };
  expect(await notesOf([1, 0], [null, 1])).toEqual([]);
  expect(await notesOf([{ value: 1, rowSpan: 2 }, 0], [null, 1])).toEqual([
    expect.stringMatching(/merged.* A4 /),
  ]);
  expect(await notesOf([1, 0], [{ value: '1+1', type: 'Formula' }, 1])).toEqual([
    expect.stringMatching(/Formulas.* A4,/),
  ]);
});

test('a workbook says which sheet was read, and --sheet chooses', async () => {
  const read = (sheet) => readTable(FILES['a.xlsx'], { format: 'xlsx', sheet });
  expect((await read()).notes[0]).toBe('Read the sheet "Visits". `sheet` chooses another: "Cover", "Notes".');
  expect((await read()).sheet).toBe('Visits');
  expect(await listSheets(FILES['a.xlsx'], { format: 'xlsx' })).toEqual([
    'Empty',
    'Cover',
    'Visits',
    'Notes',
  ]);
  expect((await read('notes')).columns[0].name).toBe('none');
  await expect(read('Sheet1')).rejects.toThrow(
    'there is no sheet "Sheet1". It has "Empty", "Cover", "Visits", "Notes"',
  );
});

/** A workbook with its first sheet's XML rewritten. */
async function rewritten(change) {
  const files = unzipSync(await workbook(['S', lines.slice(0, 3)]));
  const path = 'xl/worksheets/sheet1.xml';
  return zipSync({ ...files, [path]: strToU8(change(strFromU8(files[path]))) });
}

test.each([
  ['a.xlsx', () => FILES['a.csv'], /not an xlsx workbook/],
  ['a.parquet', () => FILES['a.parquet'].slice(0, -9), /not a Parquet file, or it is damaged/],
  ['a.csv', () => FILES['a.xlsx'], /a workbook.*`format: 'xlsx'`/],
  ['a.json', () => FILES['a.jsonl'], /`format: 'jsonl'`/],
  ['a.jsonl', () => '{"a":1}\n\n{"a":', /a.jsonl, row 3: this is not JSON/],
  ['a.json', () => '{"a":{"0":1}}', /must hold an array of records/],
  [
    'a.json',
    () => JSON.stringify(Array.from({ length: 10_000 }, (_, at) => ({ [at]: 1 }))),
    /more than 60 million cells/,
  ],
  ['a.csv', () => `${'a,'.repeat(100_000)}y\n`, /more than 100,000 columns/],
  ['a.csv', () => `x\n${'1\n'.repeat(15e6 + 1)}`, /more than 15 million rows/],
  [
    'a.xlsx',
    () =>
      rewritten((xml) =>
        xml.replace('</sheetData>', '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>$&'),
      ),
    /more than 60 million cells/,
  ],
  [
    'a.xlsx',
    () => rewritten((xml) => xml.replace('</sheetData>', '<row r="9999999999"/>$&')),
    /more than 15 million rows/,
  ],
])('%s is refused with its cause (%#)', async (source, content, message) => {
  await expect(readTable(await content(), { source })).rejects.toThrow(message);
});

test('a category may not have more levels than the limit', () => {
  const id = Array.from({ length: 100_001 }, (_, at) => `P${at}`);
  expect(() => prepare({ id, y: id.map((_, at) => at % 2) }, { categorical: ['id'] })).toThrow(
    '100001 levels, and the limit is 100000',
  );
});

describe('in parts', () => {
  test('the rows, their numbers and the notes are those of the whole file, wherever it is cut', async () => {
    const cell = fc.constantFrom('1', '', 'é€', '"a;b"', ' "c; d"', '"two\r\nlines"', '"say ""hi"""', '2,5');
    const line = fc.oneof(
      { weight: 9, arbitrary: fc.tuple(cell, cell).map((cells) => `p;${cells.join(';')}`) },
      fc.constant(''),
    );
    const inputs = fc.tuple(
      fc.array(line, { minLength: 150, maxLength: 300 }),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.constantFrom('', 'Total;1;2', `Total;1;2${'\n;;'.repeat(20)}`),
      fc.integer({ min: 1, max: 99 }),
    );
    const property = fc.asyncProperty(inputs, async ([body, end, total, size]) => {
      const bytes = strToU8(['\ufeffsep=;', 'A title', '', 'a;b;c', ...body, total].join(end));
      const [whole, parts] = [
        parseTable(bytes),
        await collected(parseParts(chunksOf(bytes, size), {}, undefined, 200)),
      ];
      expect(parts.length).toBeGreaterThan(1);
      expect(parts.flatMap(({ rowNumbers }) => rowNumbers)).toEqual(whole.rowNumbers);
      whole.columns.forEach(({ cells }, at) =>
        expect(parts.flatMap(({ columns }) => columns[at].cells)).toEqual(cells),
      );
      expect(parts.at(-1).notes).toEqual(whole.notes);
      expect(parts.flatMap(asidesIn)).toEqual(asidesIn(whole));
    });
    await fc.assert(property, runs(40));
  });

  const body = 'P,0,1.5,Z\n'.repeat(50_000);
  const fitted = fit(patients(200), { ...aimAt('sick'), maxRules: 6 });
  const stream = async (text) => {
    const { model } = await fitted;
    return [model, collected(predictStream(model, chunksOf(strToU8(text), 65_536), { keep: ['id'] }))];
  };

  test('predictions and notes are those of the whole file', async () => {
    const text = `id,age,dose,ward\n${body}007,70,4.5,C\n`;
    const [model, parts] = await stream(text);
    const [results, whole] = [await parts, predict(model, parseTable(text), { keep: ['id'] })];
    expect(results.length).toBeGreaterThan(2);
    expect(JSON.stringify(results.flatMap(({ predictions }) => predictions))).toBe(
      JSON.stringify(whole.predictions),
    );
    expect([whole.predictions.at(-1).kept, results.at(-1).notes]).toEqual([
      { id: '007' },
      [expect.stringContaining('In 50000 rows')],
    ]);
  });

  test.each([
    ['P,0,70%,A', /row 50002, column "dose": "70%"/],
    ['P,0,1,"A\nP,0,1,A', /row 50002: a quoted cell is never closed/],
  ])('an error in a later part names its row (%#)', async (end, message) => {
    await expect((await stream(`id,age,dose,ward\n${body}${end}`))[1]).rejects.toThrow(message);
  });

  test('a last row is no total if a row of an earlier part starts with the same word', async () => {
    const asidesBelow = async (first) => {
      const bytes = strToU8(`id,age,dose,ward\n${first},0,1,A\n${body}Total,0,1,A`);
      return (await collected(parseParts(chunksOf(bytes, 65_536), {}))).flatMap(asidesIn);
    };
    expect([await asidesBelow('Total'), await asidesBelow('Q')]).toEqual([[], [50_003]]);
  });
});

describe('any bytes give a result or our own error', () => {
  const survives = async (work) => {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  };
  const piece = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc
      .constantFrom(...'" , ; \n \r { } [ ] - % $ ( / : 1e999 9999999999 null true'.split(' '))
      .map((text) => strToU8(text)),
  );
  /** Random bytes, or a good file with some stretches overwritten, or replaced by others of any length. */
  const spoiled = (good) =>
    fc.oneof(fc.uint8Array({ maxLength: 200 }), {
      weight: 9,
      arbitrary: fc
        .array(fc.tuple(fc.noBias(fc.nat(good.length)), fc.option(fc.nat(12), { freq: 2 }), piece), {
          minLength: 1,
          maxLength: 3,
        })
        .map((edits) =>
          edits.reduce(
            (bytes, [at, length, own]) =>
              Buffer.concat([bytes.subarray(0, at), own, bytes.subarray(at + (length ?? own.length))]),
            good,
          ),
        ),
    });
  const learns = (content, source) =>
    survives(async () => fit(await readTable(content, { source }), { model: 'rule', fanIn: 1, threads: 1 }));

  test.each(Object.keys(FILES))('as %s', (source) =>
    fc.assert(
      fc.asyncProperty(spoiled(FILES[source]), (bytes) => learns(bytes, source)),
      runs(/parquet/i.test(source) ? 15 : 100),
    ),
  );

  test('as a sheet inside a sound workbook', async () => {
    const files = unzipSync(FILES['a.xlsx']);
    const path = 'xl/worksheets/sheet3.xml';
    await fc.assert(
      fc.asyncProperty(spoiled(files[path]), (bytes) =>
        learns(zipSync({ ...files, [path]: bytes }), 'a.xlsx'),
      ),
      runs(60),
    );
  });

  test.each([
    { model: 'checklist' },
    { points: 5, maxRules: 4 },
    { model: 'network', points: 5, maxRules: 4 },
  ])('as a model, saved or printed (%j)', async (options) => {
    const table = parseTable(csv);
    const { model, text } = await fit(table, options);
    const uses = (bytes) =>
      survives(async () => {
        const own = loadModel(Buffer.from(bytes).toString());
        show(own);
        for (const to of ['typescript', 'sql', 'python', 'onnx']) await exportModel(own, { to });
        predict(own, table, { reasons: 2 });
      });
    for (const good of [saveModel(model), text])
      await fc.assert(fc.asyncProperty(spoiled(strToU8(good)), uses), runs(200));
  });
});
