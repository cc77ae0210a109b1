/**
 * Columns of numbers in one style are held as doubles from the moment that they are read: as text they take four times the
 * memory, and most of the time. A byte for each cell says how it was written, so that its text can be made again.
 */
import { shortestValue } from '../../core/numeric/shortest.js';
import { textOf, type Cell } from '../cell.js';
import type { TableColumn } from '../table.js';
import { missingNumberTest } from './missing.js';
import { GROUPED, NumberStyle } from './packed-style.js';
import type { DecimalMark } from './spec.js';

/** Smaller forms are those of a style. This one is JavaScript's own notation, and later ones are listed texts: missing values, and zeros with a minus sign. */
const SHORTEST = 2 * GROUPED;
const MOST_LISTED = 50;

/** Sharing equal texts stops repaying its lookups in a column with more values than this. */
const MOST_SHARED = 20_000;

const PLAIN = new NumberStyle('point');

const isMissing = missingNumberTest({ missing: [] });

export class PackedColumn implements TableColumn {
  declare readonly cells: string[];
  #tellingRows?: number[];

  constructor(
    readonly name: string,
    /** NaN for a missing value. */
    readonly values: Float64Array,
    private readonly forms: Uint8Array,
    private readonly listedTexts: readonly string[],
    readonly style: NumberStyle,
  ) {
    let cells: string[] | undefined;
    const unpack = (): string[] => {
      const all = new Array<string>(forms.length);
      for (let row = 0; row < all.length; row++) all[row] = this.cellAt(row);
      return all;
    };
    // As a property of its own, it is part of any copy of the table.
    Object.defineProperty(this, 'cells', { enumerable: true, get: () => (cells ??= unpack()) });
  }

  cellAt(row: number): string {
    const [value, form] = [this.values[row], this.forms[row]];
    if (form > SHORTEST) return this.listedTexts[form - SHORTEST - 1];
    return form === SHORTEST || (form === 0 && !this.style.sign)
      ? String(value)
      : this.style.write(value, form);
  }

  select(rows: readonly number[]): PackedColumn {
    const [values, forms] = [new Float64Array(rows.length), new Uint8Array(rows.length)];
    rows.forEach((from, to) => {
      values[to] = this.values[from];
      forms[to] = this.forms[from];
    });
    return new PackedColumn(this.name, values, forms, this.listedTexts, this.style);
  }

  /** The same numbers, written in another style. */
  inStyle(style: NumberStyle): PackedColumn {
    return new PackedColumn(this.name, this.values, this.forms, this.listedTexts, style);
  }

  /** Whether the values are those of the cells under a decimal mark, or under any if none is given. */
  agreesWith(mark: DecimalMark | undefined): boolean {
    return mark === this.style.mark || this.tellingRows().every((row) => !/\d[.,]/.test(this.cellAt(row)));
  }

  isGrouped(): boolean {
    return this.tellingRows().some((row) => this.forms[row] >= GROUPED && this.forms[row] < SHORTEST);
  }

  /** A few rows that show all that the whole column does of how it is written: the first of each kind of cell. */
  tellingRows(): readonly number[] {
    if (this.#tellingRows) return this.#tellingRows;
    const { values, forms } = this;
    const seen = new Uint8Array(512);
    const isSettled = new Uint8Array(256);
    const rows: number[] = [];
    for (let row = 0; row < forms.length; row++) {
      const form = forms[row];
      if (isSettled[form]) continue;
      const kind = form === 0 ? +(values[row] !== 0) : 2 * form + +provesMark(form, Math.abs(values[row]));
      if (seen[kind]) continue;
      rows.push(row);
      seen[kind] = 1;
      isSettled[form] = TWO_KINDS.has(form) ? seen[2 * form] & seen[2 * form + 1] : 1;
    }
    return (this.#tellingRows = rows);
  }
}

/** The forms in which some cells show more than others: zero against other whole numbers, and those of `provesMark`. */
const TWO_KINDS = new Set([0, 3, GROUPED, SHORTEST]);

/** "1.250" and "1,250" can be read with either mark, and "1e-7" has none. */
function provesMark(form: number, size: number): boolean {
  if (form === SHORTEST) return size >= 1e-6 && size % 1 > 0;
  return form === 3 ? size < 1 || size >= 1000 : form !== GROUPED || size >= 1e6;
}

/** Collects the cells of one column: packed while they allow it, and then with one string for all equal texts. */
export class ColumnBuilder {
  #length = 0;
  #values = new Float64Array(8);
  #forms = new Uint8Array(8);
  readonly #listedTexts: string[] = [];
  #style = PLAIN;
  #cells?: Cell[];
  #shared?: Map<Cell, Cell>;

  constructor(private readonly name: string) {}

  add(cell: Cell): void {
    if (!this.#cells) {
      if (typeof cell === 'string' && this.#pack(cell)) return;
      [this.#cells, this.#shared] = [this.#packed().cells, new Map()];
      [this.#values, this.#forms] = [new Float64Array(), new Uint8Array()];
    }
    const known = this.#shared?.get(cell);
    if (known === undefined && this.#shared?.set(cell, cell).size === MOST_SHARED) this.#shared = undefined;
    this.#cells.push(known ?? cell);
  }

  #pack(cell: string): boolean {
    const style = this.#style;
    const digit = cell.length === 1 && !style.sign ? cell.charCodeAt(0) - 48 : -1;
    if (digit >= 0 && digit <= 9) return this.#push(digit, 0);
    const value = style.read(cell);
    if (!Number.isNaN(value)) return this.#push(value, style.formOf(cell));
    if (style.isPlain && this.#packShortest(cell)) return true;
    return this.#packListed(cell) || (this.#changeStyle(cell) && this.#pack(cell));
  }

  #packShortest(cell: string): boolean {
    const proven = shortestValue(cell);
    if (!Number.isNaN(proven)) return this.#push(proven, SHORTEST);
    const value = Number(cell);
    return Number.isFinite(value) && String(value) === cell && this.#push(value, SHORTEST);
  }

  /** Takes a style of this cell, if the cells above are written in it too. */
  #changeStyle(cell: string): boolean {
    const above = this.#packed();
    const found = NumberStyle.of(cell).find((style) => {
      const restyled = above.inStyle(style);
      const isKept = (form: number, row: number): boolean =>
        form > SHORTEST
          ? Number.isNaN(above.values[row])
          : form !== SHORTEST && restyled.cellAt(row) === above.cellAt(row);
      return this.#forms.subarray(0, this.#length).every(isKept);
    });
    if (found) this.#style = found;
    return found !== undefined;
  }

  /** A small negative number is often rounded to "-0.000", which no style writes. */
  #packListed(cell: string): boolean {
    const listedTexts = this.#listedTexts;
    const isZero = cell[0] === '-' && this.#style.read(cell.slice(1)) === 0;
    if (
      !listedTexts.includes(cell) &&
      (!(isZero || isMissing(textOf(cell))) || listedTexts.push(cell) > MOST_LISTED)
    )
      return false;
    return this.#push(isZero ? 0 : NaN, SHORTEST + 1 + listedTexts.indexOf(cell));
  }

  #push(value: number, form: number): true {
    if (this.#length === this.#forms.length) this.#grow();
    this.#values[this.#length] = value;
    this.#forms[this.#length++] = form;
    return true;
  }

  #grow(): void {
    const [values, forms] = [new Float64Array(4 * this.#length), new Uint8Array(4 * this.#length)];
    values.set(this.#values);
    forms.set(this.#forms);
    [this.#values, this.#forms] = [values, forms];
  }

  #packed(): PackedColumn {
    const [values, forms] = [this.#values.subarray(0, this.#length), this.#forms.subarray(0, this.#length)];
    return new PackedColumn(this.name, values, forms, this.#listedTexts, this.#style);
  }

  column(): TableColumn {
    return this.#cells ? { name: this.name, cells: this.#cells } : this.#packed();
  }
}
