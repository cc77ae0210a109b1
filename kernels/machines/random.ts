// The kernel's random numbers: SplitMix64 (Steele, Lea and Flood, 2014), seeded from the trial's stream.
import { Span } from '../search/memory';

let state: u64 = 0;

export function seed(high: u32, low: u32): void {
  state = ((<u64>high) << 32) | low;
}

function word(high: u64, low: u64): u64 {
  return (high << 32) | low;
}

function following(before: u64): u64 {
  return before + word(0x9e3779b9, 0x7f4a7c15);
}

/** A state's random bits, but for a last step that changes no leading zero. */
function mix(bits: u64): u64 {
  bits = (bits ^ (bits >> 30)) * word(0xbf58476d, 0x1ce4e5b9);
  return (bits ^ (bits >> 27)) * word(0x94d049bb, 0x133111eb);
}

/** Uniform on (0, 1). */
export function uniform(): f64 {
  state = following(state);
  const bits = mix(state);
  return (<f64>(<i64>((bits ^ (bits >> 31)) >> 12)) + 0.5) * (1.0 / 4503599627370496.0);
}

/**
 * Draws a number u for one rise after another, as long as its z leading zeros show that Metropolis's rule refuses
 * the rise: -T ln u is at most (z + 1) T ln 2. `bitCost` must be above 16 T ln 2. Returns the first place in
 * doubt, whose number is yet to be drawn, or else `end`.
 */
export function skipRefusals(rises: Span<i32>, from: i32, end: i32, bitCost: i64): i32 {
  let drawn = state;
  do {
    const next = following(drawn);
    if (16 * <i64>rises[from] < bitCost * <i64>(clz(inline.always(mix(next))) + 1)) break;
    drawn = next;
  } while (++from < end);
  state = drawn;
  return from;
}

/** Standard normal, by Box and Muller's method. */
export function gaussian(): f32 {
  return Mathf.sqrt(-2 * Mathf.log(<f32>uniform())) * Mathf.cos(2 * Mathf.PI * <f32>uniform());
}

export function shuffle(items: Span<i32>, length: i32): void {
  for (let last = length - 1; last > 0; last--) {
    const other = <i32>(uniform() * (last + 1));
    const item = items[other];
    items[other] = items[last];
    items[last] = item;
  }
}
