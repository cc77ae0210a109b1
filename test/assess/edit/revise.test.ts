/** Edits that are typed into a model's slots, against the same edits of its printed text and against a count by hand. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdits, revise, rowsForEditing } from '../../../src/assess/edit/revise.js';
import { readTyped, stepSlot } from '../../../src/assess/edit/slot.js';
import { thresholdSlots, thresholdStops } from '../../../src/assess/edit/threshold.js';
import { tableOf } from '../../../src/data/table.js';
import { evaluate, fit, loadModel, predict, show, verify } from '../../../src/index.js';
import { runs } from '../../property.js';
import { aimAt, interacting, patients } from '../../tables.js';

const rows = patients(150);

async function open(options, data: any = rows) {
  const { model, text } = await fit(data, { ...(data === rows && aimAt('sick')), ...options });
  const dataset: any = rowsForEditing(model, tableOf(data));
  return { model, text, dataset, sheet: revise(model, {}, dataset).sheet };
}

const card = await open({ model: 'scorecard', maxRules: 4, cuts: { dose: [1.5, 3], age: [50] } });
const linesOf = ({ blocks }, name) => blocks.find(({ column }) => column === name).lines;
const [, middle, top] = linesOf(card.sheet, 'dose');

test('an edit in place gives the model that the same edit of the text gives', async () => {
  const edits = { [top.edge.place]: '3,5', [top.points[0].place]: '11', cutoff: '7' };
  const text = card.text
    .replace('to under 3 ', 'to under 3.5 ')
    .replace(/3 or more +\d+/, '3.5 or more  11')
    .replace(/total is \d+ or more/, 'total is 7 or more');
  const { model, cost } = revise(card.model, edits, card.dataset);
  expect(model).toEqual(evaluate(loadModel(text), rows).model);
  expect(model.proof).toMatchObject({ status: 'bounded', edited: true, lowerBound: 0 });
  expect(cost.verdict).toMatch(/The proof does not cover it/);
  expect(cost.verdict).not.toMatch(/risks fitted/);
  expect((await verify(model, rows)).verified).toBe(true);
});

test('a verdict names the loss that is saved, where the proof would penalise the points otherwise', () => {
  const points = linesOf(card.sheet, 'ward').at(-1).points[0];
  const { model, cost } = revise(card.model, { [points.place]: '9' }, card.dataset);
  const [compared, saved] = [cost.loss, model.proof.loss].map((loss) => Number(loss.toPrecision(4)));
  expect(saved).not.toBe(compared);
  expect(cost.verdict).toMatch(RegExp(`Its loss is ${compared},.* Its file gives ${saved},`));
});

test('whatever is typed, the lines add up to the totals, and the figures are those of the saved model', () => {
  const lines = card.sheet.blocks.flatMap(({ lines }) => lines);
  const points = fc.tuple(...lines.map(() => fc.integer({ min: -2, max: 6 })));
  fc.assert(
    fc.property(points, fc.integer({ min: 16, max: 45 }), fc.nat(12), (typed, tenths, cutoff) => {
      const edits = Object.fromEntries(lines.map((line, at) => [line.points[0].place, String(typed[at])]));
      Object.assign(edits, { [top.edge.place]: String(tenths / 10), cutoff: String(cutoff) });
      const { model, sheet, chart } = revise(card.model, edits, card.dataset);
      const holds = ({ label, edge }, next, value) =>
        typeof value === 'number'
          ? value >= (edge ? +(edits[edge.place] ?? edge.value) : -Infinity) &&
            value < (next?.edge ? +(edits[next.edge.place] ?? next.edge.value) : Infinity) &&
            label !== 'missing'
          : label.split(', ').includes(value ?? 'missing');
      const totals = rows.map(() => 0);
      for (const { column, lines } of sheet.blocks) {
        lines.forEach((line, at) => {
          const within = [...rows.keys()].filter((row) => holds(line, lines[at + 1], rows[row][column]));
          expect(line.figures[0]).toBe(String(within.length));
          for (const row of within) totals[row] += +edits[line.points[0].place];
        });
      }
      const { predictions } = predict(loadModel(show(model)), rows);
      expect(predictions.map(({ prediction }) => prediction === 'yes')).toEqual(
        totals.map((total) => total >= cutoff),
      );
      const count = (isFlagged, sick) =>
        rows.filter((row, at) => totals[at] >= cutoff === isFlagged && row.sick === sick).length;
      expect([chart.flagged, chart.passed]).toEqual(
        [true, false].map((own) => ({ positives: count(own, 'yes'), negatives: count(own, 'no') })),
      );
      expect(chart.bars.map(({ positives, negatives }) => positives + negatives)).toEqual(
        chart.bars.map((_, at) => totals.filter((total) => total === chart.from + at).length),
      );
      const { auc, logLoss, errors } = evaluate(model, rows);
      expect(model.training.quality).toMatchObject({ auc, logLoss, errors });
    }),
    runs(12),
  );
});

test('typing the numbers that a model has leaves it all its claims, and a change ends the held-out ones', async () => {
  const { model, dataset, sheet } = await open({ pairs: 0 });
  const [slot] = sheet.blocks[0].lines.at(-1).points;
  expect(revise(model, { [slot.place]: `${slot.value}.0` }, dataset)).toMatchObject({ cost: undefined });
  expect(revise(model, { [slot.place]: `${slot.value}` }, dataset).model).toBe(model);
  expect(model.validation).toBeDefined();
  expect(revise(model, { [slot.place]: `${slot.value + 1}` }, dataset).model.validation).toBeUndefined();
});

test('a cutoff moves nothing else, and one that was asked for is no longer claimed', async () => {
  const { model, dataset } = await open({ model: 'scorecard', maxRules: 3, minRecall: 0.95 });
  const { model: moved, cost } = revise(model, { cutoff: '99' }, dataset);
  expect(moved.output).toEqual({ ...model.output, needed: 99 });
  expect([moved.proof.status, moved.proof.minRecall]).toEqual(['optimal', undefined]);
  expect(cost.verdict).toContain('no longer has the cutoff that was asked for');
});

test('a card with a rule on two columns has its risks fitted to its new points', async () => {
  const data = interacting(300, (effect) => +(effect > 0));
  const { model, dataset, sheet } = await open({ pairs: 1 }, data);
  const slots = [...sheet.blocks.flatMap(({ lines }) => lines), ...sheet.pairs].map(
    ({ points }) => points[0],
  );
  expect(sheet.pairs).toHaveLength(1);
  const tripled = Object.fromEntries(slots.map(({ place, value }) => [place, String(3 * value)]));
  const renewed = revise(model, tripled, dataset).model;
  expect(evaluate(renewed, data).observedOverExpected).toBeCloseTo(1, 2);
  expect((await verify(renewed, data)).verified).toBe(true);
  expect(revise(model, { cutoff: '1' }, dataset).model.output).toEqual({ ...model.output, needed: 1 });
});

test.each([
  [top.points[0], '', 'Write a whole number.'],
  [top.points[0], '2.5', 'Write a whole number.'],
  [top.points[0], '1e12', 'This number is too large.'],
  [top.edge, '-', 'Write a number.'],
  [top.edge, '3,500', 'Write 3500 or 3.500.'],
  [top.edge, '1.5', 'A band must start after the one above it.'],
  [middle.edge, '3', 'A band must start before the one below it.'],
])('an unfinished edit has a problem at its place, and gives no model: %#', ({ place }, text, problem) => {
  expect(applyEdits(card.model, { [place]: text }).problems).toEqual({ [place]: problem });
  expect(() => revise(card.model, { [place]: text }, card.dataset)).toThrow(problem);
});

test('an edit needs the training rows, and rows without a target are none of them', async () => {
  expect(rowsForEditing(card.model, tableOf(rows.slice(1)))).toMatch(/not the table that it was fitted to/);
  expect(() => revise(card.model, { cutoff: '99' })).toThrow('needs the table');
  const { dataset } = await open({ model: 'rule' }, [
    ...rows.map(({ dose, sick }) => ({ dose, sick })),
    { dose: 'unknown', sick: '' },
  ]);
  expect(dataset.rows).toBe(rows.length);
});

test('an edited threshold means what is printed beside it, and its stops are the values of the rows', async () => {
  const x = [1, 2, 3, 4, 5, 6.001, 6.002, 8000];
  const truths = { '<': (a) => a < 3, '<=': (a) => a <= 3, '>': (a) => a > 3, '>=': (a) => a >= 3 };
  const seen = new Set();
  for (const kind of ['rule', 'checklist']) {
    for (const positive of [true, false]) {
      const { model, dataset } = await open({ model: kind, positive }, { x, y: x.map((a) => a > 5) });
      const [slot] = thresholdSlots(model);
      const { predictions } = predict(revise(model, { [slot.place]: '3' }, dataset).model, { x });
      const relation = slot.lead.split(' ')[1];
      expect(predictions.map(({ prediction }) => prediction === positive)).toEqual(x.map(truths[relation]));
      expect([...thresholdStops(slot, dataset)]).toEqual(
        [...new Set([...x, slot.value])].sort((a, b) => a - b),
      );
      seen.add(relation);
    }
  }
  expect(seen.size).toBeGreaterThan(2);
});

test('a cost is told in the digits that are sure', async () => {
  const data = { x: [1, 2, 3, 4], w: [1e6 + 0.1, 0.2, 1e6 + 0.3, 2e6], y: [1, 0, 0, 1] };
  const { model, dataset } = await open({ model: 'rule', fanIn: 1, weight: 'w', positive: 1 }, data);
  const { model: edited } = revise(model, { [thresholdSlots(model)[0].place]: '0' }, dataset);
  expect(evaluate(edited, data, { weight: 'w' }).excess).toBe(0.4);
});

test('numbers are read with either decimal mark, and step in their last place', () => {
  expect(['0,9', ' −1.5', '0,125', '1e3'].map((text) => readTyped(text, {}))).toEqual([
    0.9, -1.5, 0.125, 1e3,
  ]);
  const slot = { place: '', value: 0.8 };
  expect([stepSlot(slot, 0.7, 1), stepSlot(slot, 1, -1), stepSlot({ ...slot, value: 50 }, 50, 1)]).toEqual([
    0.8, 0.9, 51,
  ]);
});
