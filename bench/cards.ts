/** Checklists against HiGHS on the same items, and networks of whole points against real weights. */
import { createRequire } from 'node:module';
import type { FitResult, Model } from 'halfspace';
import type { Highs } from 'highs';
import { crossValidate } from './accuracy.js';
import {
  check,
  fitted,
  measured,
  printHead,
  printRow,
  readRows,
  tablePath,
  type Bench,
  type Row,
} from './tools.js';

const loadHighs: () => Promise<Highs> = createRequire(import.meta.url)('highs');

/** halfspace's default time limit, which HiGHS gets too. */
const SECONDS = 60;

/** An item, and the items of which a checklist may have only one with it. */
interface Item {
  readonly group: string;
  readonly holds: (row: Row) => boolean;
}

/** The items that a checklist's proof says that it covers. */
function itemsOf({ columns, proof }: Model): Item[] {
  return columns.flatMap((column): Item[] => {
    const { name } = column;
    if (column.type === 'category') {
      const isPair = column.levels.length === 2;
      return column.levels.flatMap((level) =>
        (isPair ? [true] : [true, false]).map((is) => ({
          group: isPair ? name : `${name} ${level}`,
          holds: (row) => (row[name] === (level ?? '')) === is,
        })),
      );
    }
    const { cuts } = proof.cuts!.find(({ column }) => column === name)!;
    const sides = column.blanks ? [false, true] : [false];
    const itemOf = (cut: number, isAbove: boolean, onMissing: boolean): Item => ({
      group: name,
      holds: (row) => (row[name] === '' ? onMissing : Number(row[name]) >= cut === isAbove),
    });
    return [
      ...cuts.flatMap((cut) =>
        sides.flatMap((onMissing) => [itemOf(cut, true, onMissing), itemOf(cut, false, onMissing)]),
      ),
      ...(column.blanks ? sides.map((onMissing) => itemOf(-Infinity, !onMissing, onMissing)) : []),
    ];
  });
}

/**
 * The integer program of Zhang, Morris, Ustun and Ghassemi (2021): x picks the items, m is the count to reach, and z
 * excuses a wrong row. Rows on which the same items hold are merged, and `unavoidable` of their errors taken out.
 */
function programOf(model: Model, rows: readonly Row[], size: number): { text: string; unavoidable: number } {
  const items = itemsOf(model);
  const sumOf = (passes: (item: Item) => boolean): string =>
    items.flatMap((item, at) => (passes(item) ? `+ x${at}` : [])).join(' ');
  const merged = new Map<string, number[]>();
  for (const row of rows) {
    const sum = sumOf(({ holds }) => holds(row));
    merged.set(sum, merged.get(sum) ?? [0, 0]).get(sum)![Number(row[model.target])]++;
  }
  const all = [...merged].map(([sum, [negatives, positives]], at) => ({
    sum,
    z: `z${at}`,
    lead: positives - negatives,
  }));
  const lines = [
    'Minimize',
    ...all.map(({ z, lead }) => `+ ${Math.abs(lead)} ${z}`),
    'Subject To',
    ...all.map(({ sum, z, lead }) =>
      lead > 0 ? `${sum} - m + ${size} ${z} >= 0` : `${sum} - m - ${size} ${z} <= -1`,
    ),
    ...Array.from(
      new Set(items.map(({ group }) => group)),
      (own) => `${sumOf(({ group }) => group === own)} <= 1`,
    ),
    `${sumOf(() => true)} <= ${size}`,
    `Bounds\n1 <= m <= ${size}\nGeneral\nm\nBinary`,
    ...items.map((_, at) => `x${at}`),
    ...all.map(({ z }) => z),
    'End',
  ];
  return {
    text: lines.join('\n'),
    unavoidable: [...merged.values()].reduce((sum, counts) => sum + Math.min(...counts), 0),
  };
}

type Result = Pick<FitResult, 'loss' | 'lowerBound' | 'seconds'>;

async function solved(model: Model, rows: readonly Row[], size: number): Promise<Result> {
  const { text, unavoidable } = programOf(model, rows, size);
  return (await loadHighs()).withModel({ format: 'lp', data: text }, (program) => {
    const start = performance.now();
    program.options.set({ output_flag: false, time_limit: SECONDS, mip_rel_gap: 0 });
    program.run();
    return {
      loss: Math.round(program.getObjectiveValue()) + unavoidable,
      lowerBound: Math.max(Math.ceil(Number(program.info.get('mip_dual_bound')) - 1e-6), 0) + unavoidable,
      seconds: (performance.now() - start) / 1000,
    };
  });
}

function cellsOf({ loss, lowerBound, seconds }: Result): (string | number)[] {
  return [loss, loss === lowerBound ? 'proven' : lowerBound, seconds.toFixed(seconds < 10 ? 2 : 0)];
}

export async function checklists(bench: Bench): Promise<void> {
  const fit = (name: string, size: number, ...more: (string | number)[]): FitResult =>
    fitted(tablePath(bench, name), '--model', 'checklist', '--max-rules', size, ...more);
  let [unproven, contradictions] = [0, 0];
  printHead('table', 'items', 'errors', 'bound', 's', 'HiGHS, errors', 'bound', 's', 'times faster');
  for (const name of ['haberman', 'titanic', 'pima']) {
    for (const size of [1, 2, 3, 4, 6]) {
      const ours = fit(name, size, '--threads', 1);
      const peer = await solved(ours.model, readRows(tablePath(bench, name)), size);
      const ratio = `${peer.loss === peer.lowerBound ? '' : 'over '}${Number((peer.seconds / ours.seconds).toPrecision(2))}`;
      printRow(name, size, ...cellsOf(ours), ...cellsOf(peer), ours.status === 'optimal' ? ratio : '');
      unproven += +(size <= 4 && ours.status !== 'optimal');
      contradictions += +(peer.loss < ours.lowerBound || ours.loss < peer.lowerBound);
    }
  }
  printHead('table, on every core', 'items', 'errors', 'bound', 's');
  for (const size of [2, 3, 4, 6]) printRow('adult', size, ...cellsOf(fit('adult', size)));
  check('checklists of up to 4 items left unproven', unproven, 'at most', 0);
  check('results that contradict HiGHS', contradictions, 'at most', 0);
}

export function checklistProofs(bench: Bench): void {
  const cases = [
    ['pima', 5, 1],
    ['titanic', 6, 1],
    ['german-credit', 4, 1],
    ['adult', 4, 1],
    ['german-credit', 5, 2],
    ['scores/heart-cleveland', 5, 2],
    ['scores/heloc', 4, 2],
  ] as const;
  let unproven = 0;
  printHead('table', 'items', 'threads', 'errors', 'bound', 'CPU s');
  for (const [name, size, threads] of cases) {
    const options = ['--model', 'checklist', '--max-rules', size, '--threads', threads];
    const result = measured<FitResult>('fit', tablePath(bench, name), ...options);
    printRow(name, size, threads, ...cellsOf(result).slice(0, 2), result.cpu.toFixed(1));
    unproven += +(result.status !== 'optimal');
  }
  check('checklists left unproven', unproven, 'at most', 0);
}

export async function points(bench: Bench): Promise<void> {
  const names = [
    'haberman',
    'pima',
    'banknote',
    'breast-cancer',
    'ionosphere',
    'phoneme',
    'german-credit',
    'titanic',
    'adult',
  ];
  const deficits = [];
  printHead('table', 'real weights', '--points 5', 'difference');
  for (const name of names) {
    const rows = readRows(tablePath(bench, name));
    const real = (await crossValidate(rows, { maxRules: 8 })).score;
    const whole = (await crossValidate(rows, { model: 'network', maxRules: 8, points: 5 })).score;
    printRow(name, ...[real, whole, whole - real].map((score) => score.toFixed(4)));
    deficits.push(real - whole);
  }
  check('largest deficit in AUC', Math.max(...deficits), 'at most', 0.01);
}
