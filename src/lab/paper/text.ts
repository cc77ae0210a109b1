/** The claims in words. */
import { blocks, figure, grid, placesFor } from '../../core/layout.js';
import { counted, listed } from '../../core/words.js';
import type { Claim } from './section.js';

/** Our value: calculated, or to the second digit of its interval's width. */
export function valueText({ value, low, high }: Claim): string {
  if (value === null || low === null || high === null) return 'not measured';
  if (low === high) return figure(value);
  const places = placesFor(high - low);
  return `${value.toFixed(places)} (${low.toFixed(places)} to ${high.toFixed(places)})`;
}

export function acceptsText({ accepts: { from, to } }: Claim): string {
  if (from === undefined) return `at most ${to}`;
  return to === undefined ? `at least ${from}` : `${from} to ${to}`;
}

export function tallyText(claims: readonly Claim[]): string {
  const counts = ['confirmed', 'contradicted', 'undecided'].map(
    (word) => `${claims.filter(({ verdict }) => verdict === word).length} ${word}`,
  );
  return `${counted(claims.length, 'claim')}: ${listed(counts, 'and')}.`;
}

export function claimsText(claims: readonly Claim[]): string {
  const sections = [...new Set(claims.map(({ section }) => section))].map((title) => {
    const rows = claims
      .filter(({ section }) => section === title)
      .flatMap((claim) => [
        [claim.verdict.padEnd(12), claim.claim],
        ['', `  paper: ${claim.paper}`],
        ...(claim.reading ? [['', `  our reading: ${claim.reading}`]] : []),
        ['', `  ours: ${valueText(claim)}, the ${claim.measure}`],
      ]);
    return `${title}\n${grid(rows, [0, 1])}`;
  });
  return blocks(...sections, tallyText(claims));
}
