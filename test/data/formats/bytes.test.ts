/** Compression, encodings, ARFF, and formats that are not read. */
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseTable, readTable } from '../../../src/index.js';
import { parseParts } from '../../../src/data/formats/csv-parts.js';
import { chunksOf, collected, gridOf } from './tools.js';

const grid = [['größe', 'y'], ...Array.from({ length: 300 }, (_, row) => [`${row}`, '€😀'.repeat(row % 3)])];
const text = grid.map((row) => `${row.join()}\r\n`).join('');
const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le');
const inParts = (bytes, size) => collected(parseParts(chunksOf(bytes, size), {}, undefined, 500));

test.each([
  ['UTF-16, low byte first', utf16()],
  ['UTF-16, high byte first', utf16().swap16()],
  ['gzip', gzipSync(text)],
  ['gzip of UTF-16', gzipSync(utf16())],
  ['gzip in two members', Buffer.concat([gzipSync(text.slice(0, 9)), gzipSync(text.slice(9))])],
])('%s is read, whole and in parts', async (_, bytes) => {
  expect(gridOf(parseTable(bytes))).toEqual(grid);
  for (const size of [1, 77])
    expect((await inParts(bytes, size)).flatMap((part) => gridOf(part).slice(1))).toEqual(grid.slice(1));
});

test('gzip that is cut short is an error', async () => {
  const bytes = gzipSync(text).subarray(0, 300);
  expect(() => parseTable(bytes)).toThrow(/damaged or cut short/);
  await expect(inParts(bytes, 50)).rejects.toThrow(/damaged or cut short/);
});

test('gzip is unpacked no further than the limit', () => {
  const bomb = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(1e7, 'a'))));
  expect(() => parseTable(bomb)).toThrow(/unpacks to a size larger than 250 MB/);
});

test.each([
  ['a.sav', '$FL2@(#) \0\0', /an SPSS file.*as CSV/],
  ['a.sas7bdat', `${'\0'.repeat(12)}\xc2\xea\x81\x60`, /a SAS file.*as CSV/],
  ['a.dta', '<stata_dta><header>\0', /a Stata file.*as CSV/],
  ['old.dta', '\x72\x02\x01\0', /a Stata file/],
  ['a.xls', '\xd0\xcf\x11\xe0', /an old Excel file.*as xlsx or CSV/],
  ['a.csv', '\x89PNG\r\n', /a picture/],
  ['a.heic', '\0\0\0\x18ftypheic\0\0', /a picture/],
  ['a.bmp', 'BM\x36\x10\x0e\0\0\0\0\0', /a picture/],
  ['a.txt', '% data\n@relation r\n', /`format: 'arff'`/],
])('%s is named for what it is', async (source, start, message) => {
  await expect(readTable(Buffer.from(start, 'latin1'), { source })).rejects.toThrow(message);
});

test('a name that looks like a signature is a name', () => {
  expect(gridOf(parseTable(Buffer.from('PAR1,y\n1,0\n')))[0]).toEqual(['PAR1', 'y']);
});

const arff = (body) =>
  readTable(
    `% A comment\n@RELATION r\n@attribute 'the dose' REAL\n@attribute ward{ 'a, b', c }\n@attribute y {1,2,3}\n\n@DATA\n${body}`,
    { source: 'r.arff' },
  );

test('ARFF has quotes, comments, missing values and sparse rows', async () => {
  const table = await arff(`1.5, 'a, b', 1 % first\n% none\n?,"it\\'s 5%",2\n{2 3}\n{0 7, 1 c}\n`);
  expect(gridOf(table)).toEqual([
    ['the dose', 'ward', 'y'],
    ['1.5', 'a, b', '1'],
    ['', "it's 5%", '2'],
    ['0', 'a, b', '3'],
    ['7', 'c', '1'],
  ]);
  expect(table.notes).toEqual([expect.stringMatching(/"y".*`categorical`/)]);
});

test.each(['1,c', '1,c,2,{5}', '{3 1}', '{0 1}, {5}'])('the ARFF row %s is refused', (row) =>
  expect(arff(row)).rejects.toThrow(/r.arff, row 8: the row does not fit/),
);
