/** `reproduce`: the figures and claims of Horner and Bethge, from a fresh measurement. */
import { openOutputFolder } from '#output-folder';
import { checkCluster, resolveWithHooks } from '../../runtime/options.js';
import { InputError } from '../../core/error.js';
import { pick } from '../../core/option.js';
import { checkPlotOptions, plotOptions } from '../../plot/options.js';
import { printable } from '../../core/words.js';
import { stopOf, withRun } from '../../runtime/run.js';
import type { CapacityResult, Unfinished } from '../sweep/result.js';
import { WHY_MISSING } from '../sweep/text.js';
import { beyond } from './beyond.js';
import { binary } from './binary.js';
import { coding } from './coding.js';
import { committee } from './committee.js';
import { gather, type Evidence } from './evidence.js';
import { reproduceOptions, type ReproduceOptions } from './options.js';
import { PAGE, PAGE_FILES, pageFiles } from './page.js';
import { perceptron } from './perceptron.js';
import { planOf, type Plan } from './plan.js';
import { relaxing } from './relaxing.js';
import { judge, type Claim } from './section.js';
import { claimsText } from './text.js';
import { named } from '../../core/naming.js';

/** What `reproduce` returns. */
export interface ReproduceResult {
  /** As a sweep's. Short of `complete`, the same call goes on. */
  readonly status: CapacityResult['status'];
  readonly claims: readonly Claim[];
  /** The path of the page. */
  readonly page: string;
  /** The claims for a terminal. */
  readonly text: string;
  readonly notes: readonly string[];
}

const MARKER = 'reproduce.json';

const SECTIONS = [perceptron, relaxing, binary, committee, coding, beyond];

/** Of a time limit, the seconds that are set aside for the page, if it has twice as many. */
const PAGE_SECONDS = 3;

function whyUnfinished({ sweeps }: Evidence): Unfinished {
  return Object.values(sweeps).some(({ status }) => status === 'queued') ? 'queued' : 'incomplete';
}

/** `reproduce`, with the plan as a function of `full`. */
export async function reproduceBy(
  planFor: (full: boolean) => Plan,
  options: ReproduceOptions,
): Promise<ReproduceResult> {
  const given = resolveWithHooks(reproduceOptions, options);
  const { out, full, seed, timeLimit } = given;
  if (!out)
    throw new InputError(`reproduce needs ${named('out')}, ${reproduceOptions.out.help}.`, {
      code: 'option',
      option: 'out',
    });
  checkCluster(given, 'out');
  checkPlotOptions(pick(plotOptions, given), PAGE_FILES);
  const output = openOutputFolder(out, MARKER, PAGE_FILES);
  const earlier = output.read(MARKER) as { full?: boolean } | undefined;
  const limit = timeLimit && Math.max(timeLimit / 2, timeLimit - PAGE_SECONDS);
  const { evidence, stop } = await withRun({ ...given, timeLimit: limit }, async (run) => ({
    evidence: await gather(planFor(full), given, output, run),
    stop: stopOf(run),
  }));
  const reason = evidence.isComplete ? undefined : (stop ?? whyUnfinished(evidence));
  const warning =
    reason && `Measurements are missing, as ${WHY_MISSING[reason]}. The same command goes on with them.`;
  const sections = SECTIONS.map((section) => section(evidence));
  const claims = sections.flatMap((section) => section.tests.map((test) => judge(test, section)));
  const command = `halfspace lab reproduce${full ? ' --full' : ''} --seed ${seed}`;
  const [status, page] = [reason ?? ('complete' as const), `${out.replace(/[/\\]+$/, '')}/${PAGE}`];
  output.publish(
    { full, seed, status, claims },
    await pageFiles({ sections, claims, command, warning }, given),
  );
  const replaced = `This replaces the page of the other size. The command ${full ? 'without' : 'with'} ${named('full')} renews that from its stored runs.`;
  const notes = [
    evidence.notes,
    warning ?? [],
    earlier?.full === !full ? replaced : [],
    `The page is ${printable(page)}.`,
  ].flat();
  return { status, claims, page, text: claimsText(claims), notes };
}

/**
 * Measures what the paper claims, and writes a page with our versions of its figures into the folder `out`.
 *
 * @example
 * const { claims } = await reproduce({ out: 'paper' });
 * console.log(claims.filter(({ verdict }) => verdict === 'contradicted'));
 */
export function reproduce(options: ReproduceOptions): Promise<ReproduceResult> {
  return reproduceBy(planOf, options);
}
