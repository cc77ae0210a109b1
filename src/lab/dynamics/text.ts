/** The result of `dynamics` for a terminal. */
import { blocks, figure, grid, paragraph, withError } from '../../core/layout.js';
import { counted } from '../../core/words.js';
import { flagsOf, MACHINE_TITLES } from '../machines/names.js';
import type { DynamicsSettings } from './settings.js';
import type { Figures, Observables } from './summary.js';
import { named } from '../../core/naming.js';

const ROWS = 10;

export function headingOf(settings: DynamicsSettings): { title: string; subtitle: string } {
  const { machine, method, units, substeps, temperature, endTemperature } = settings;
  const isSteady = endTemperature === temperature;
  const unsaid = [
    'method',
    units === 1 && 'units',
    substeps === 1 && 'substeps',
    isSteady ? 'endTemperature' : 'wait',
  ];
  return {
    title: `${MACHINE_TITLES[machine]}, ${method === 'dmft' ? 'mean-field' : 'simulated'} dynamics`,
    subtitle: flagsOf(
      Object.fromEntries(Object.entries(settings).filter(([name]) => !unsaid.includes(name))),
    ),
  };
}

function course(figures: Figures): string {
  const { time, response, standardErrors } = figures;
  const columns: [string, (from: Observables, step: number) => number][] = [
    ['energy', ({ energy }, step) => energy[step]],
    ['error rate', ({ errorRate }, step) => errorRate[step]],
    ['Q(t, 0)', ({ correlation }, step) => correlation[step][0]],
    ['Q(t, t/2)', ({ correlation }, step) => correlation[step][step >> 1]],
  ];
  if (response) columns.push(['R(t, t/2)', ({ response }, step) => response![step][step >> 1]]);
  const steps = new Set(
    Array.from({ length: ROWS + 1 }, (_, at) => Math.round((at * (time.length - 1)) / ROWS)),
  );
  const rows = [...steps].map((step) => [
    String(time[step]),
    ...columns.map(([, of]) => withError(of(figures, step), standardErrors && of(standardErrors, step))),
  ]);
  return grid([['time t', ...columns.map(([name]) => name)], ...rows], [1, 2, 3, 4, 5]);
}

function law({ relaxation, lagged }: Figures): string | undefined {
  if (!relaxation)
    return (
      lagged &&
      paragraph(
        `No law is fitted to Q(t). That needs more ${named('steps')} after ${named('wait')}, in which it falls and levels off.`,
      )
    );
  const { plateau, plateauError, time, timeError, exponent, exponentError, fitted } = relaxation;
  const rows = [
    ['plateau', withError(plateau, plateauError)],
    [
      'relaxation time t0',
      time === null ? 'not resolved: a power law fits as well' : withError(time, timeError),
    ],
    ['exponent ν', withError(exponent, exponentError)],
  ];
  const [from, to] = [fitted[0].time, fitted.at(-1)!.time];
  const isShort = time === null || 3 * time > to;
  return blocks(
    `Q(t) = plateau + A t^-ν exp(-t/t0), fitted from t = ${figure(from)} to ${figure(to)}\n${grid(rows, [0, 1])}`,
    isShort &&
      paragraph(
        'Q(t) has not settled, so all three are extrapolations, less sure than their errors say. A longer run tests them.',
      ),
  );
}

/** How far a run came, if it did not finish. */
export function progressText({ settings, trials, time }: Figures): string | undefined {
  if (trials === settings.trials) return undefined;
  return trials > 0
    ? `${trials} of ${counted(settings.trials, 'trial')}`
    : `${counted(time.length - 1, 'step')} of one trial`;
}

export function dynamicsText(figures: Figures): string {
  const { settings, trials, standardErrors } = figures;
  const { title, subtitle } = headingOf(settings);
  const done = progressText(figures);
  return blocks(
    `${title}\n${paragraph(subtitle)}`,
    course(figures),
    standardErrors ? paragraph(`Means of ${trials} trials, ± one standard error.`) : undefined,
    law(figures),
    done && `Incomplete: stopped after ${done}.`,
  );
}
