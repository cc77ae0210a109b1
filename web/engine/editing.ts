/** The calls that open a model, and that measure its edits on the training rows. */
import { loadModel, type Model, type Table } from 'halfspace';
import {
  type Dataset,
  type Edits,
  MOST_MODEL_BYTES,
  revise,
  type Revision,
  rowsForEditing,
  type ThresholdSlot,
  thresholdStops,
} from '#page';
import { bytesOf, tableFor } from './tables.js';

let last: { table: Table; key: string; rows: Dataset | string } | undefined;

/** Reading the table takes longer than measuring an edit, so the rows are kept for the next. */
function trainingRows(model: Model): Dataset | string {
  const [table, key] = [tableFor('training'), JSON.stringify(model)];
  if (last?.table !== table || last.key !== key) last = { table, key, rows: rowsForEditing(model, table) };
  return last.rows;
}

export async function openModel(file: File): Promise<Model> {
  return loadModel(new TextDecoder().decode(await bytesOf(file, MOST_MODEL_BYTES)), { source: file.name });
}

/** A model before any edit. `obstacle` says why the table does not serve to measure one. */
export function layOut(model: Model, hasTable: boolean): Revision & { obstacle?: string } {
  const rows = hasTable ? trainingRows(model) : 'That needs the table that it was fitted to.';
  return typeof rows === 'string' ? { ...revise(model, {}), obstacle: rows } : revise(model, {}, rows);
}

export function edit(model: Model, edits: Edits): Revision {
  const rows = trainingRows(model);
  return revise(model, edits, typeof rows === 'string' ? undefined : rows);
}

export function stops(model: Model, slot: ThresholdSlot): Float64Array | undefined {
  const rows = trainingRows(model);
  return typeof rows === 'string' ? undefined : thresholdStops(slot, rows);
}
