/** Reads a model back from its printed text, which a person may have edited. docs/reference/printed-models.md says what is read. */
import { mention, printable } from '../../../core/words.js';
import { keyOf } from '../../../data/cell.js';
import { dateValue } from '../../../data/columns/clock.js';
import { statesOf, type ColumnSpec, type Level } from '../../../data/columns/spec.js';
import { checkVersion, loadModel as loadJson, modelError, openModel } from '../../file.js';
import { VERSION, type Model, type ProofBase, type Rule, type SavedModel } from '../../schema.js';
import { missingFirst, numberSpecs, numericColumns, tidy, type Numbers } from '../../unit.js';
import { MEDIANS_START, medianText } from '../print/legend.js';
import { CUTS_TITLE } from '../print/proof.js';
import { parseRecord, recordedProof, RECORD_TITLE, type PrintedRecord } from '../record.js';
import { readShares } from '../shares.js';
import { readCard } from './card.js';
import { NAME, unquoted, type Columns, type ReadRule } from './clause.js';
import { readNetwork } from './network.js';
import { joined, LONGEST_RULE, linesAfter, linesOf, literal, type Line } from './text.js';
import type { LayoutReader } from './layout.js';

const TITLE = /^\s*(Rule|Checklist|Scorecard|Network|Constant model) .*for /;
const FULL_TITLE = RegExp(`${TITLE.source}.*, from \\d+ rows?`);
const CARD = /^(always )?predict /i;
const TABLE_HEAD = /\S\s+rule$/i;
/** The headings of what follows the rules. None of that is read, except the cuts and the record. */
const AFTER_RULES =
  /^(Importance of|On the training rows|On (training and )?held-out rows|What was proven|Cuts that|Alternatives,|Record,)/;

function readRecord(lines: readonly Line[], name: string): PrintedRecord {
  const start = lines.findIndex(({ text }) => text.startsWith(RECORD_TITLE));
  const line = lines.slice(start + 1).find(({ text }) => text);
  if (start < 0 || !line)
    throw modelError(
      `${name} lacks the "Record" that ends a printed model. A terminal does not show it, so send the text to a file, and keep its last two lines.`,
    );
  checkVersion(Number(/^\{"version":(\d+)/.exec(line.text)?.[1] ?? VERSION), name);
  try {
    return parseRecord(JSON.parse(line.text));
  } catch {
    return line.fail('the record is damaged. It must stay as it was printed, on one line.');
  }
}

function readCuts(lines: readonly Line[], numbers: Numbers): ProofBase['cuts'] {
  const start = lines.findIndex(({ text }) => text.startsWith(CUTS_TITLE));
  if (start < 0) return undefined;
  return linesAfter(lines, start, /^($|\.\.\.)/).map(({ text, fail }) => {
    const [, name, list] = new RegExp(`^(?:rank\\()?(${NAME})\\)?: (.*)$`, 'u').exec(text) ?? [];
    const { dates } = numbers.get(unquoted(name ?? '')) ?? {};
    const cuts =
      list === 'none'
        ? []
        : list?.split(',').map((cut) => (dates ? dateValue(cut.trim(), dates) : Number(cut)));
    return cuts?.every(Number.isFinite)
      ? { column: unquoted(name), cuts }
      : fail('the list of cuts is damaged.');
  });
}

/** The recorded specs, then one for each other column in the rules. The way in which it is used gives its type. */
function specsFor(
  rules: readonly Rule[],
  recorded: readonly ColumnSpec[],
  cut: readonly string[],
  name: string,
): ColumnSpec[] {
  const specs = new Map(recorded.map((spec) => [spec.name, spec]));
  const summed = new Set(rules.flatMap(numericColumns));
  for (const { column, level } of rules.flatMap(({ conditions, terms }) => [...terms, ...conditions])) {
    const isNumeric = summed.has(column) || (level === null && cut.includes(column));
    const spec =
      specs.get(column) ??
      (isNumeric
        ? { type: 'number', name: column }
        : { type: 'category', name: column, levels: [], partial: true });
    if (
      spec.type === 'number' ? level !== undefined && !statesOf(spec).includes(level) : level === undefined
    ) {
      const advice = spec.type === 'number' ? 'Use >= or < with it.' : 'Use "is" with it.';
      throw modelError(`${name} uses ${mention(column)} both as a number and as a category. ${advice}`);
    }
    const isNew = spec.type === 'category' && spec.partial && !spec.levels.includes(level!);
    specs.set(column, isNew ? { ...spec, levels: [...spec.levels, level!] } : spec);
  }
  return [...specs.values()];
}

/** The rule with each level spelled as its column's spec spells it. */
function respelled(rule: ReadRule, specs: readonly ColumnSpec[], exactText?: boolean): ReadRule {
  const respell = <Part extends { column: string; level?: Level }>(part: Part): Part => {
    const { column, level } = part;
    const spec = specs.find(({ name }) => name === column);
    const known =
      level &&
      spec?.type === 'category' &&
      spec.levels.find((own) => own && keyOf(own, exactText) === keyOf(level, exactText));
    return known ? { ...part, level: known } : part;
  };
  return { ...rule, conditions: rule.conditions.map(respell), terms: rule.terms.map(respell) };
}

/** The lines of the rules, from the first to the heading that follows them. */
function ruleLines(
  lines: readonly Line[],
  { labels }: PrintedRecord,
  name: string,
  reader?: LayoutReader,
): Line[] {
  const isHead = (text: string): boolean => TABLE_HEAD.test(text) || !!reader?.head.test(text);
  const head = lines.slice(
    0,
    lines.findIndex((line) => AFTER_RULES.test(line.text)),
  );
  head
    .find((line) => line.text.length > LONGEST_RULE)
    ?.fail(`a line may have at most ${LONGEST_RULE} characters.`);
  const body = head.slice(
    head.findIndex(({ text }) => !TITLE.test(text) && (CARD.test(text) || isHead(text))),
  );
  const isCard = CARD.test(body[0]?.text);
  if (labels?.length === 0 || (isCard ? !labels || labels.length > 2 : !isHead(body[0]?.text)))
    throw modelError(
      `${name} has no rules that can be read. They start with "Predict" or with the head of their table.`,
    );
  return body;
}

/** The medians come from the record, so a sentence that lists others would describe another model. */
function checkMedians(body: readonly Line[], numbers: Numbers): void {
  const [text, start] = [joined(body), literal(MEDIANS_START)];
  const entry = `(?:${[...numbers.values()].flatMap(medianText).map(literal).join('|')})`;
  if (!text.includes(MEDIANS_START) || new RegExp(`${start}(?:${entry}(?:, | and ))*${entry}\\.`).test(text))
    return;
  (body.findLast((line) => line.text.includes('median:')) ?? body[0]).fail(
    'the medians cannot be changed. To send missing values elsewhere, say so in a rule, as in "or age is missing".',
  );
}

/** Finds the reader of a learner's own layout, by the tag of its proof. */
type Readers = (method: string) => LayoutReader | undefined;

function readText(text: string, name: string, readerFor: Readers): Model {
  const lines = linesOf(text, name);
  const record = readRecord(lines, name);
  const { version, target, targetColumn, labels, missing = [], dates = [], exactText, seal } = record;
  const recorded =
    record.columns ??
    dates.map(({ column, ...clock }) => ({ type: 'number', name: column, dates: clock }) as const);
  const numbers = numberSpecs({ columns: recorded });
  const cuts = record.cuts ?? readCuts(lines, numbers);
  const cut = cuts?.map(({ column }) => column) ?? [];
  const columns: Columns = {
    recorded: recorded.map((spec) => spec.name),
    numbers,
    exactText,
    isEarlier: version === undefined,
    printed: record.numbers ?? [],
    cut,
  };
  const reader = readerFor(record.method);
  const body = ruleLines(lines, record, name, reader);
  checkMedians(body, numbers);
  const read = reader?.head.test(body[0].text)
    ? reader.read(body, record, columns)
    : CARD.test(body[0].text)
      ? readCard(body, labels!, record.risk ?? 0, columns)
      : readNetwork(body, labels, columns);
  const rules = read.rules.map((rule) => {
    if (columns.isEarlier) return rule;
    const routed = rule.routed.map((column) => numbers.get(column) ?? { name: column });
    const own = respelled(rule, recorded, exactText);
    return routed.length > 0 ? missingFirst(own, routed) : own;
  });
  const specs = specsFor(rules, recorded, cut, name);
  const saved = columns.isEarlier ? rules : rules.map((rule) => tidy(rule, numberSpecs({ columns: specs })));
  const shares = readShares(
    saved,
    record,
    read.rules.map(({ share }) => share),
  );
  // A network's loss and bound are printed rounded, so their being equal shows nothing.
  const isMet = record.loss === record.lowerBound && (read.output.type === 'count' || record.loss === 0);
  const status = record.status ?? (isMet && !record.stopped ? 'optimal' : 'bounded');
  // Opening keeps, of the record's fields, those that belong in each place.
  const model: SavedModel = {
    format: 'halfspace-model',
    version: columns.isEarlier ? 3 : VERSION,
    target,
    ...(targetColumn && { targetColumn }),
    columns: specs,
    reading: { ...record, missing },
    ...read,
    rules: saved,
    proof: { ...recordedProof(record), ...(cuts && { cuts }), status },
    training: { ...record, shares, quality: {}, constant: {} },
    ...(record.recalibration && { recalibration: record.recalibration }),
    seal,
    fromText: true,
  };
  return openModel(model, name);
}

/** Whether a file that starts with this text is a saved or printed model, and no table. */
export function startsModel(start: string): boolean {
  return /^\s*\{\s*"format":\s*"halfspace-model"/.test(start) || FULL_TITLE.test(start);
}

/** Opens a model's JSON, the object that that parses to, or its printed text. */
export function readModel(
  saved: string | object,
  options: { readonly source?: string },
  readerFor: Readers,
): Model {
  const isPrinted =
    typeof saved === 'string' &&
    !/^\s*\{/.test(saved) &&
    (saved.includes(RECORD_TITLE) || TITLE.test(saved.slice(0, 200)));
  return isPrinted
    ? readText(saved, printable(options.source ?? 'The text'), readerFor)
    : loadJson(saved, options);
}
