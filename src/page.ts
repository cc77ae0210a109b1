/**
 * `#page`: what the page in web/ needs beyond the public entry points. It is no public interface. The package has no
 * side effects, so each of the page's bundles holds only the modules that it uses.
 */
export { fitOptions } from './api/options.js';
export { comparisonTables } from './assess/comparison.js';
export type { Sheet, SheetLine } from './assess/edit/card.js';
export { type CutoffChart, cutoffSlot } from './assess/edit/cutoff.js';
export { applyEdits, revise, type Revision, rowsForEditing } from './assess/edit/revise.js';
export {
  type Edits,
  readTyped,
  type Slot,
  slotText,
  stepSlot,
  withDecimalPoint,
} from './assess/edit/slot.js';
export { type ThresholdSlot, thresholdSlots, thresholdStops } from './assess/edit/threshold.js';
export { evaluateOptions, measureOptions, validateOptions } from './assess/options.js';
export { PAGE_POLICY } from './cli/policy.js';
export { figure, fraction, percent } from './core/layout.js';
export { flagOf, type OptionNamer, setOptionNamer, suggestionText } from './core/naming.js';
export { type Declarations, type Given, pick, resolve, unknownName } from './core/option.js';
export { quoted } from './core/shell.js';
export { counted, listed, mention, mentionSome, printable } from './core/words.js';
export { textOf } from './data/cell.js';
export { columnOptions } from './data/column-options.js';
export type { Column, Frame } from './data/column.js';
export { dateText } from './data/columns/clock.js';
export { inferColumn } from './data/columns/infer.js';
export { type ColumnSpec, type NumberSpec, statesOf } from './data/columns/spec.js';
export type { Dataset, Target } from './data/dataset.js';
export { declarationsFor } from './data/declarations.js';
export { listSheets, readTableFor } from './data/formats/index.js';
export { fileOptions } from './data/formats/options.js';
export { csvLines, withoutFormula } from './data/formats/write-csv.js';
export { checkSize, MOST_MODEL_BYTES } from './data/limits.js';
export { cellAt, keepRows, withoutAsides } from './data/rows.js';
export { nameKey, rowNumber, type TableColumn, tableOf } from './data/table.js';
export { rowsWithTarget, targetRules } from './data/target.js';
export { EXPORTERS, LANGUAGES } from './export/exporters.js';
export { MACHINE_TITLES } from './lab/machines/names.js';
export { LEARNER_NAMES, type LearnerName, type Tuning, tuningOptions } from './lab/machines/options.js';
export { capacityOptions } from './lab/sweep/options.js';
export { hasCapacity } from './lab/sweep/sweep.js';
export { CAPACITY_TITLE, capacityCells } from './lab/sweep/text.js';
export { present } from './learners/index.js';
export { DEFAULTS } from './learners/options.js';
export { idleOptions, makePlan } from './learners/plan.js';
export { add, type Points } from './model/bands.js';
export { isEdited, isMeasured } from './model/checksum.js';
export { FrameReader } from './model/frame.js';
export { namesIn } from './model/names.js';
export { outcomesOf } from './model/outcome.js';
export { predictOptions } from './model/predict-options.js';
export { staleNotes } from './model/predict.js';
export { predictionFields } from './model/prediction-fields.js';
export type { Quality } from './model/schema.js';
export { firing, scoresOf } from './model/score.js';
export { cutText, nameText, unitText, valueText } from './model/text/phrase.js';
export { candidateCells } from './model/text/print/candidates.js';
export { originText, titleOf } from './model/text/print/model.js';
export { claimParagraphs, cutsText, hadNothingToLearn } from './model/text/print/proof.js';
export { qualityChange, validationCells } from './model/text/print/quality.js';
export { countsCells } from './model/text/print/risks.js';
export { cardLines, ITEM_MARK, rulesLine } from './model/text/print/rules.js';
export { startsModel } from './model/text/read/index.js';
export { columnsOf, levelsUsed, numberSpecs } from './model/unit.js';
export type { Series } from './plot/chart.js';
export { COLOURS } from './plot/marks.js';
export { chartSvg, openPlotContext } from './plot/svg.js';
export { renderCard, renderTable } from './report/card.js';
export { type Figure, figuresOf } from './report/figure.js';
export type { Findings } from './report/index.js';
export { PAGE_STYLE, REPORT_STYLE } from './report/style.js';
export { withRun } from './runtime/run.js';
export { claimsSummary, VERDICTS } from './verify/claim.js';

// Each of these becomes a file of its own, which a worker fetches when it first needs it.
export const loadReport = (): Promise<typeof import('./report/index.js')> => import('./report/index.js');
export const loadMachines = (): Promise<typeof import('./lab/machines/machine.js')> =>
  import('./lab/machines/machine.js');
export const loadSweeps = (): Promise<typeof import('./lab/sweep/compare.js')> =>
  import('./lab/sweep/compare.js');
export const loadSweepFiles = (): Promise<typeof import('./lab/sweep/files.js')> =>
  import('./lab/sweep/files.js');
