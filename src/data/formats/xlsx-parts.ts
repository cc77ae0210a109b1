/** The XML parts of a workbook (ECMA-376) that its sheets refer to. */
import { strFromU8, unzipSync } from 'fflate/browser';
import { Parser } from 'saxen';
import { perItem, type OnStep } from '../../runtime/steps.js';
import { checkSize } from '../limits.js';
import type { Origin } from './layout.js';
import { meaningOfFormat, type Meaning } from './xlsx-values.js';

/** An attribute of the element at hand, by its name without a prefix. */
type Attribute = (name: string) => string | undefined;

export interface Visitor {
  open?(name: string, attribute: Attribute): void;
  /** `text` is that of an element without children. */
  close?(name: string, text: string): void;
}

/** About how many elements some XML has, to judge by its start. */
function estimateElements(xml: string): number {
  const start = xml.slice(0, 100_000);
  return (start.split(/<\w/).length * xml.length) / start.length;
}

/** Shows a part's elements to the visitor, without their prefixes and without the phonetic guides of Japanese text. */
export function walk(part: Uint8Array | undefined, visitor: Visitor, onStep?: OnStep): void {
  if (!part) return;
  const xml = strFromU8(part);
  const tick = perItem(estimateElements(xml), onStep);
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  let [text, isGuide] = ['', false];
  const parser = new Parser();
  parser.on('openTag', (tag, attributes, decode) => {
    tick();
    const name = local(tag);
    [text, isGuide] = ['', isGuide || name === 'rPh'];
    visitor.open?.(name, (wanted) => {
      const all = attributes();
      const value =
        wanted === 'id' ? Object.entries(all).find(([key]) => local(key) === wanted)?.[1] : all[wanted];
      return value && decode(value);
    });
  });
  parser.on('text', (own, decode) => (text += decode(own)));
  parser.on('cdata', (own) => (text += own));
  parser.on('closeTag', (tag) => {
    const name = local(tag);
    if (!isGuide) visitor.close?.(name, text);
    isGuide &&= name !== 'rPh';
  });
  parser.parse(xml);
}

export function isTrue(value: string | undefined): boolean {
  return value === '1' || value === 'true';
}

export interface SheetPart {
  readonly name: string;
  readonly isHidden: boolean;
  readonly xml: Uint8Array;
}

export interface Workbook {
  /** Those with cells, and so no charts. */
  readonly sheets: readonly SheetPart[];
  readonly strings: readonly string[];
  /** By the index of a cell's style. */
  readonly meanings: readonly Meaning[];
  readonly countsFrom1904: boolean;
  /** Whether its writer asks for all formulas to be calculated when it is opened. */
  readonly isUncalculated: boolean;
}

function readStrings(part: Uint8Array | undefined, onStep?: OnStep): string[] {
  const strings: string[] = [];
  const visitor: Visitor = {
    open: (name) => name === 'si' && strings.push(''),
    close: (name, text) => name === 't' && (strings[strings.length - 1] += text),
  };
  walk(part, visitor, onStep);
  return strings;
}

function readMeanings(part: Uint8Array | undefined): Meaning[] {
  const [codes, ids] = [new Map<number, string | undefined>(), [] as number[]];
  let section = '';
  walk(part, {
    open(name, attribute) {
      if (['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(name)) section = name;
      if (name === 'numFmt' && section === 'numFmts')
        codes.set(Number(attribute('numFmtId')), attribute('formatCode'));
      if (name === 'xf' && section === 'cellXfs') ids.push(Number(attribute('numFmtId') ?? 0));
    },
  });
  const meanings = new Map([...new Set(ids)].map((id) => [id, meaningOfFormat(codes.get(id) ?? id)]));
  return ids.map((id) => meanings.get(id)!);
}

/** The parts that the part at `path` refers to, with the last word of each one's type. */
function readLinks(
  files: Record<string, Uint8Array>,
  path: string,
): { id?: string; type?: string; path: string }[] {
  const links: ReturnType<typeof readLinks> = [];
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  walk(files[`${folder}_rels/${path.slice(folder.length)}.rels`], {
    open(name, attribute) {
      const target = attribute('Target');
      if (name !== 'Relationship' || !target) return;
      const own = target.startsWith('/') ? target.slice(1) : folder + target;
      links.push({ id: attribute('Id'), type: attribute('Type')?.split('/').at(-1), path: own });
    },
  });
  return links;
}

export function openWorkbook(bytes: Uint8Array, origin: Origin, onStep?: OnStep): Workbook {
  let size = 0;
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      checkSize((size += originalSize), origin, undefined, 'unpacks to a size');
      return /\.(xml|rels)$/.test(name);
    },
  });
  const main = readLinks(files, '').find(({ type }) => type === 'officeDocument')?.path ?? 'xl/workbook.xml';
  if (!files[main]) throw new Error('the archive holds no workbook');
  const links = readLinks(files, main);
  const partOf = (wanted: string): Uint8Array | undefined =>
    files[links.find(({ type }) => type === wanted)?.path ?? `xl/${wanted}.xml`];
  // Each part is read once, however many sheets claim it.
  const unread = new Map(links.filter(({ type }) => type === 'worksheet').map(({ id, path }) => [id, path]));
  const sheets = new Map<string, SheetPart>();
  let [countsFrom1904, isUncalculated] = [false, false];
  walk(files[main], {
    open(name, attribute) {
      if (name === 'workbookPr') countsFrom1904 ||= isTrue(attribute('date1904'));
      if (name === 'calcPr') isUncalculated = isTrue(attribute('fullCalcOnLoad'));
      const path = name === 'sheet' && unread.get(attribute('id'));
      if (!path) return;
      if (!files[path]) throw new Error(`it lacks ${path}`);
      const isHidden = (attribute('state') ?? 'visible') !== 'visible';
      sheets.set(path, { name: attribute('name') ?? '', isHidden, xml: files[path] });
    },
  });
  const [strings, meanings] = [readStrings(partOf('sharedStrings'), onStep), readMeanings(partOf('styles'))];
  return { sheets: [...sheets.values()], strings, meanings, countsFrom1904, isUncalculated };
}
