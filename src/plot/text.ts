/** The room that words take in a picture, which is drawn without a font at hand. */

/** In pixels, at the pictures' font size of 12. */
export const CHARACTER_WIDTH = 6.4;

export function short(text: string, most: number): string {
  return text.length > most ? `${[...text].slice(0, most - 1).join('')}…` : text;
}

/** Lines of at most `most` characters, broken after a comma or else at a space, where there is one. */
export function linesOf(text: string, most: number, lines = Infinity): string[] {
  const ends = ['$', '(?<=,)(?= )', '(?= )', ''];
  const pattern = RegExp(ends.map((end) => `\\S.{0,${most - 1}}${end}`).join('|'), 'gu');
  const all = Array.from(text.matchAll(pattern), ([line]) => line);
  return all.length > lines ? [...all.slice(0, lines - 1), short(all.slice(lines - 1).join(' '), most)] : all;
}

/** About right for any sans-serif. Capitals are wider than small letters, and the scripts of East Asia wider still. */
export function textWidth(text: string): number {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return CHARACTER_WIDTH * (text.length + 0.3 * count(/[\p{Lu}\dmw]/gu) + count(/[\u2e80-\ud7a3]/gu));
}
