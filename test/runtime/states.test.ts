import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { digest, latestStates, openStates, readLines } from '../../src/runtime/states.node.js';
import { workplace } from '../cli/halfspace.js';
import { stream } from '../property.js';

const { path } = workplace();
const read = (name) => Object.fromEntries(latestStates(readLines([path(name)])));
const stateOf = (work) => ({
  work,
  open: [{ bound: -(2n ** 70n), cell: Int32Array.of(work), gap: Infinity }],
});

test('a journal that is cut or changed at any byte of its last state gives that state or the one before', () => {
  const add = openStates(path('whole'));
  for (const work of [1, 2]) add('a', stateOf(work));
  const bytes = readFileSync(path('whole'));
  const works = new Set();
  for (let at = bytes.indexOf('\n') + 1; at < bytes.length; at += 3) {
    for (const damaged of [bytes.subarray(0, at), bytes.with(at, bytes[at] ^ 1)]) {
      writeFileSync(path('damaged'), damaged);
      const states = read('damaged');
      expect(states).toEqual({ a: stateOf(states.a.work) });
      works.add(states.a.work);
    }
  }
  expect([works.has(1), read('whole').a.work]).toEqual([true, 2]);
});

test('of two writers the further wins, and the journal stays small and private', () => {
  const random = stream(1, 2);
  const filler = Float64Array.from({ length: 2000 }, random);
  const [ahead, behind] = [0, 1].map(() => openStates(path('shared')));
  behind('early', stateOf(0));
  for (let work = 1; work <= 20; work++) {
    ahead('a', { work: 2 * work, filler } as any);
    behind('a', { work, filler } as any);
  }
  expect(read('shared')).toEqual({ early: stateOf(0), a: { work: 40, filler } });
  const { size, mode } = statSync(path('shared'));
  expect([size < 300_000, mode & 0o077]).toEqual([true, 0]);
});

test('a digest tells values apart, but not the kinds of NaN', () => {
  const numbers = [0, 1, NaN, Infinity].flatMap((own) => [own, Float64Array.of(own)]);
  const values = [
    ...numbers,
    2n,
    null,
    new Set([1]),
    new Set([2]),
    new Map([[1, 2]]),
    [[1], 2],
    Int32Array.of(1),
  ];
  expect(new Set(values.map((value) => digest({ value }))).size).toBe(values.length);
  const otherNaN = new Float64Array(BigUint64Array.of(0xfff8000000000001n).buffer);
  expect(digest(otherNaN)).toBe(digest(Float64Array.of(NaN)));
});
