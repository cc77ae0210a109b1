/** Hashes that tell data apart. They guard against accidents, and not against a forger. Saved models hold them. */

/** MurmurHash3's finaliser: every bit of the input reaches every bit of the output. */
export function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** 32 bits from a text. Each `start` gives another hash. */
export function hashText(text: string, start: number): number {
  let hash = mix(start);
  for (let at = 0; at < text.length; at++) hash = mix(hash + text.charCodeAt(at));
  return hash;
}

/** Sixteen consonants for the digits, so that a hash spells no word and looks like no number of a model. */
export const DIGITS = 'bcdfghjkmnpqrstv';

export function spell(word: number): string {
  return Array.from({ length: 8 }, (_, at) => DIGITS[(word >>> (4 * at)) & 15]).join('');
}
