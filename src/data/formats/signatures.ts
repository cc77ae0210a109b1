/** What a file is, by its first bytes, once it has failed to read as what it was taken for. */
import { named } from '../../core/naming.js';
import type { Format } from './options.js';

/** Enough bytes for every signature, and for a byte order mark. */
export const SIGNATURE_LENGTH = 64;

/* eslint-disable no-control-regex -- Signatures are bytes. */
const OWN: readonly (readonly [RegExp, Format, string])[] = [
  [/^PK\x03\x04/, 'xlsx', 'a workbook or a zip archive. Unpack an archive'],
  [/^PAR1/, 'parquet', 'a Parquet file. End its name in .parquet'],
];

const FOREIGN: readonly (readonly [RegExp, string])[] = [
  [/^\$FL[23]/, 'an SPSS file, which cannot be read. Save it as CSV, in SPSS or with haven::read_sav in R'],
  [
    /^\0{12}\xc2\xea\x81\x60|^HEADER RECORD\*{7}/,
    'a SAS file, which cannot be read. Save it as CSV, with PROC EXPORT or with pandas.read_sas in Python',
  ],
  [
    /^<stata_dta>|^[\x68-\x73][\x01\x02]\x01/,
    'a Stata file, which cannot be read. Save it as CSV, with "export delimited" or with pandas.read_stata in Python',
  ],
  [
    /^\xd0\xcf\x11\xe0/,
    'an old Excel file (.xls) or a workbook with a password, which cannot be read. Save it as xlsx or CSV, without a password',
  ],
  [/^PK\x03\x04.{26}mimetype/s, 'an OpenDocument file, which cannot be read. Save it as xlsx or CSV'],
  [
    /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM.{4}\0{4}|....ftyp(hei[cx]|mif1|avif))/s,
    'a picture. Give the table itself, saved as CSV',
  ],
  [/^%PDF-/, 'a PDF document. Give the table itself, saved as CSV'],
  [/^SQLite format 3/, 'an SQLite database. Save the table as CSV'],
  [/^(ARROW1|FEA1)/, 'an Arrow or Feather file, which cannot be read. Save it as Parquet or CSV'],
  [/^(BZh\d|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf)/, 'compressed, and not with gzip. Unpack it first'],
];
/* eslint-enable no-control-regex */

/** A sentence that names the format and the way out, if it is known and is not the one that was `tried`. */
export function describeFormat(bytes: Uint8Array, tried?: Format): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, SIGNATURE_LENGTH));
  const foreign = FOREIGN.find(([signature]) => signature.test(start));
  if (foreign) return `this is ${foreign[1]}.`;
  const own = OWN.find(([signature, format]) => format !== tried && signature.test(start));
  return own && `this is ${own[2]}, or give ${named('format', own[1])}.`;
}
