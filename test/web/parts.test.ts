/** The page's logic that needs no browser. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitOptions } from '../../dist/api/options.js';
import { open, tableFor } from '../../web/engine/tables.js';
import { HELP } from '../../web/fit/help.js';
import { type Kind, KINDS, offerOf } from '../../web/fit/question/choice.js';
import { commandLine, listText, readForm } from '../../web/form/typed.js';
import { addressOf, readAddress } from '../../web/lab/address.js';
import { runs } from '../property.js';

const awkward = fc.string({ unit: fc.constantFrom(...`a ,"'&=%#+é`), minLength: 1 });

test('any names survive the text of a list', () => {
  fc.assert(
    fc.property(fc.array(awkward, { minLength: 1 }), (names) => {
      expect(readForm(fitOptions, { ignore: listText(names) }).options.ignore).toEqual(names);
    }),
    runs(500),
  );
});

test('any settings survive the address', () => {
  fc.assert(
    fc.property(fc.record({ n: awkward, maxCycles: awkward }), (typed) => {
      const { hash } = new URL(addressOf(typed), 'http://localhost');
      expect(readAddress(hash, ['n', 'maxCycles'])).toEqual({ typed, strays: [] });
    }),
    runs(200),
  );
});

test('a lone number may have a decimal comma, and the command has it with a point', () => {
  const typed = {
    minRecall: '0,9',
    missCost: '1,000',
    scale: '600,50,20',
    positive: '0,5',
    missing: 'age=\n1,5',
  };
  const { options, errors } = readForm(fitOptions, typed);
  expect(options).toEqual({ minRecall: 0.9, scale: [600, 50, 20], positive: '0,5', missing: ['1', '5'] });
  expect(Object.keys(errors)).toEqual(['missCost']);
  expect(commandLine(['fit'], fitOptions, { minRecall: '0,9' })).toBe('halfspace fit --min-recall 0.9');
});

test('every control of every kind and goal has words of its own, and none is a flag', () => {
  for (const kind of Object.keys(KINDS) as Kind[]) {
    for (const [goal] of offerOf({ typed: {}, kind, goal: 'plain' }).goals) {
      const { asks, sizes, more } = offerOf({ typed: {}, kind, goal });
      expect(Object.keys(HELP)).toEqual(expect.arrayContaining([...Object.keys(asks), ...sizes, ...more]));
    }
  }
  expect(Object.values(HELP).join()).not.toContain('--');
});

test('the gap of a tight proof is in the unit of a numeric target', () => {
  const gapAt = (variance?: number) =>
    offerOf({ typed: {}, kind: 'network', goal: 'gap' }, variance).typed.gap;
  expect([gapAt(), gapAt(4e8), gapAt(0.03)]).toEqual(['0.005', '4000000', '0.0003']);
});

test('the table in use is the last that was chosen, and not the last that was read', async () => {
  const [slow, quick] = [new File(['a,b\n1,2\n'], 'slow.csv'), new File(['a,b\n1,2\n3,4\n'], 'quick.csv')];
  const bytes = await slow.arrayBuffer();
  let arrive;
  slow.arrayBuffer = () => new Promise((resolve) => (arrive = resolve));
  const first = open('second', slow, {});
  await open('second', quick, {});
  arrive(bytes);
  await first;
  expect(tableFor('second').rows).toBe(2);
});
