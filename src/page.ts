/**
 * `#page`: what the page in web/ needs beyond the public entry points. It is no public interface. The package has no
 * side effects, so each of the page's bundles holds only the modules that it uses.
 */
export { fitOptions } from './api/options.js';
export { checkpointOptions } from './runtime/options.js';
export { examine } from './assess/evaluate.js';
export { PAGE_POLICY } from './cli/policy.js';
export { figure, percent } from './core/layout.js';
export { flagOf, type OptionNamer, setOptionNamer, suggestionText } from './core/naming.js';
export { justAbove } from './core/numeric/decimal.js';
export { type Declarations, type Given, pick, resolve, unknownName } from './core/option.js';
export { quoted } from './core/shell.js';
export { counted, listed, mentionSome, printable } from './core/words.js';
export { textOf } from './data/cell.js';
export type { Column, Frame } from './data/column.js';
export { dateText, dateValue } from './data/columns/clock.js';
export { inferColumn } from './data/columns/infer.js';
export type { Clock, ColumnSpec, NumberSpec } from './data/columns/spec.js';
export type { Target } from './data/dataset.js';
export { declarationsFor } from './data/declarations.js';
export { fileOptions } from './data/formats/options.js';
export { checkSize } from './data/limits.js';
export { columnOptions } from './data/column-options.js';
export { cellOptions } from './data/options.js';
export { withoutAsides } from './data/rows.js';
export { tableOf, type TableColumn } from './data/table.js';
export { EXPORTERS, LANGUAGES } from './export/exporters.js';
export { MACHINE_TITLES } from './lab/machines/names.js';
export { LEARNER_NAMES, type LearnerName, type Tuning, tuningOptions } from './lab/machines/options.js';
export { capacityOptions } from './lab/sweep/options.js';
export { hasCapacity } from './lab/sweep/sweep.js';
export { CAPACITY_TITLE, capacityCells } from './lab/sweep/text.js';
export { present } from './learners/index.js';
export { DEFAULTS } from './learners/options.js';
export { idleOptions, makePlan } from './learners/plan.js';
export { FrameReader } from './model/frame.js';
export { firing } from './model/score.js';
export type { Level, Quality, Rule } from './model/schema.js';
export {
  type Comparison,
  comparisonOf,
  cutText,
  nameText,
  sumText,
  termText,
  unitText,
  valueText,
} from './model/text/phrase.js';
export { originText, titleOf } from './model/text/print/model.js';
export { proofParagraphs } from './model/text/print/proof.js';
export { qualityChange } from './model/text/print/quality.js';
export { rulesLine } from './model/text/print/rules.js';
export { columnsOf, levelsUsed, numberSpecs } from './model/unit.js';
export type { Series } from './plot/chart.js';
export { COLOURS } from './plot/marks.js';
export { chartSvg, openPlotContext } from './plot/svg.js';
export { renderCard, renderTable } from './report/card.js';
export { type Figure, figuresOf } from './report/figure.js';
export { PAGE_STYLE, REPORT_STYLE } from './report/style.js';
export { withRun } from './runtime/run.js';

// Each of these becomes a file of its own, which a worker fetches when it first needs it.
export const loadReport = (): Promise<typeof import('./report/index.js')> => import('./report/index.js');
export const loadMachines = (): Promise<typeof import('./lab/machines/machine.js')> =>
  import('./lab/machines/machine.js');
export const loadSweeps = (): Promise<typeof import('./lab/sweep/compare.js')> =>
  import('./lab/sweep/compare.js');
export const loadSweepFiles = (): Promise<typeof import('./lab/sweep/files.js')> =>
  import('./lab/sweep/files.js');
