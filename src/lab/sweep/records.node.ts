/**
 * The stored form of a sweep, which every later release must read. sweep.json holds the version, the settings and
 * the grid last asked for. Each line of a .jsonl file is one trial.
 */
import * as v from 'valibot';
import { LEARNER_NAMES, type Machine } from '../machines/options.js';
import { kappaIsMargin, marginOf } from '../machines/settings.js';
import { InputError } from '../../core/error.js';
import { named } from '../../core/naming.js';
import { printable } from '../../core/words.js';
import type { Sweep } from './folder.js';
import type { SweepSettings, Trial } from './sweep.js';
import { parseRecord, readJournals } from '../../runtime/journal.node.js';

const FORMAT = 'halfspace-sweep';
const VERSION = 1;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const size = v.pipe(count, v.minValue(1));
const real = v.pipe(v.number(), v.finite());
const list = (item: v.GenericSchema<number>): v.GenericSchema<number[]> =>
  v.pipe(v.array(item), v.nonEmpty());

const header = v.object({ format: v.literal(FORMAT), version: size });

const manifest = v.object({
  settings: v.objectWithRest(
    { machine: v.picklist(Object.keys(LEARNER_NAMES) as Machine[]), learner: v.string() },
    v.union([v.string(), real, v.literal(true)]),
  ),
  grid: v.object({
    n: list(size),
    alpha: list(v.pipe(real, v.gtValue(0))),
    maxCycles: list(size),
    trials: size,
  }),
});

const trial = v.object({
  n: size,
  p: size,
  maxCycles: size,
  trial: count,
  errors: count,
  cycles: v.pipe(real, v.minValue(0)),
  storable: v.nullish(v.boolean()),
  solutions: v.optional(count),
  generalisationError: v.optional(real),
});

export function manifestText({ settings, grid }: Sweep): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, settings, grid }, null, 2)}\n`;
}

export function parseManifest(text: string, path: string): Sweep {
  const version = parseRecord(header, text)?.version ?? 0;
  if (version > VERSION) {
    throw new InputError(
      `${printable(path)} has version ${version}, and this release reads up to ${VERSION}. Update halfspace.`,
      { code: 'file' },
    );
  }
  const sweep = parseRecord(manifest, text);
  if (!version || !sweep)
    throw new InputError(`${printable(path)} is damaged, or does not describe a sweep.`, { code: 'file' });
  return sweep as unknown as Sweep;
}

export function readTrials(journals: readonly string[]): { records: Trial[]; damaged: number } {
  return readJournals(trial, journals);
}

/** Settings by name, with the margin under the name that the asked sweep has for it. */
function comparable(settings: SweepSettings, asked: SweepSettings): Map<string, unknown> {
  const name = asked.margin === undefined && kappaIsMargin(asked.machine) ? 'kappa' : 'margin';
  const kappa = kappaIsMargin(settings.machine) ? undefined : settings.kappa;
  return new Map(Object.entries({ ...settings, kappa, margin: undefined, [name]: marginOf(settings) }));
}

/** Refuses to mix trials of other settings into a stored sweep. Sizes, loads and trials may change freely. */
export function checkContinues(stored: Sweep, asked: Sweep, path: string): void {
  const refuse = (name: string, held: unknown, given: unknown, advice = ''): never => {
    const what = name === 'machine' ? `the machine ${String(held)}` : named(name, held as string);
    const difference =
      name === 'teacher'
        ? `${path} holds a sweep ${held ? 'with' : 'without'} ${named(name)}`
        : `${path} holds a sweep with ${what}, not ${String(given)}`;
    throw new InputError(`${printable(difference)}. Choose another ${named('out')}${advice}.`, {
      code: 'option',
      option: name,
    });
  };
  const [held, given] = [stored, asked].map(({ settings }) => comparable(settings, asked.settings));
  for (const name of new Set([...held.keys(), ...given.keys()])) {
    if (held.get(name) !== given.get(name)) refuse(name, held.get(name), given.get(name));
  }
  const [times, askedTimes] = [stored.grid.maxCycles, asked.grid.maxCycles];
  if (times.every((time) => askedTimes.includes(time))) return;
  refuse(
    'maxCycles',
    times.join(),
    askedTimes,
    `, or add to it with ${named('maxCycles')} ${[...new Set([...times, ...askedTimes])].join()}`,
  );
}
