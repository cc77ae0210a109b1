/** Predictions on standard output. */
import { once } from 'node:events';
import type { Cell } from '../data/cell.js';
import type { Model } from '../model/schema.js';
import { csvLines, withoutFormula } from '../data/formats/write-csv.js';
import { printable } from '../core/words.js';
import type { PredictOptions } from '../model/predict-options.js';
import type { PredictResult } from '../model/predict.js';
import { predictionFields } from '../model/prediction-fields.js';

/** Text that a terminal will not obey and, unless it is `raw`, that a spreadsheet will not run as a formula. */
function harmless(cell: Cell, raw: boolean): Cell {
  if (typeof cell !== 'string') return cell;
  const text = process.stdout.isTTY ? printable(cell) : cell;
  return raw ? text : withoutFormula(text);
}

interface Printing extends PredictOptions {
  readonly raw: boolean;
  readonly json: boolean;
}

/** Waits for a slow reader, so that the text does not pile up in memory. */
async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Writes results part by part, as CSV or as one JSON object. It returns the notes. */
export async function printPredictions(
  model: Model,
  parts: AsyncIterable<PredictResult> | Iterable<PredictResult>,
  options: Printing,
): Promise<readonly string[]> {
  const fields = predictionFields(model, options);
  const lineOf = (cells: readonly Cell[]): Cell[] => cells.map((cell) => harmless(cell, options.raw));
  let start = options.json ? '{"predictions":[' : csvLines([lineOf(fields.map(([name]) => name))]);
  let [notes, comma]: [readonly string[], string] = [[], ''];
  for await (const part of parts) {
    const { predictions } = part;
    if (options.json && predictions.length > 0) {
      await print(start + comma + printable(JSON.stringify(predictions).slice(1, -1)));
      comma = ',';
    } else {
      await print(
        start + csvLines(predictions.map((row) => lineOf(fields.map(([, valueOf]) => valueOf(row))))),
      );
    }
    [start, notes] = ['', part.notes];
  }
  if (options.json) await print(`],"notes":${printable(JSON.stringify(notes))}}\n`);
  return notes;
}
