/** Adds four floats to two doubles. */
export function addWide(sums: v128, lanes: v128): v128 {
  const high = f64x2.promote_low_f32x4(v128.shuffle<f64>(lanes, lanes, 1, 1));
  return f64x2.add(sums, f64x2.add(f64x2.promote_low_f32x4(lanes), high));
}

export function sumOfBoth(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

/** The sum of four floats, as a double. */
export function across(lanes: v128): f64 {
  const first = <f64>f32x4.extract_lane(lanes, 0) + <f64>f32x4.extract_lane(lanes, 1);
  return first + <f64>f32x4.extract_lane(lanes, 2) + <f64>f32x4.extract_lane(lanes, 3);
}
