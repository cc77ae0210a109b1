// The cost of the binary perceptron, for annealing and for Glauber's dynamics.

/** d^power in each of four lanes whose shortfall d is above 0, and 0 in the others. */
export function costOf(shortfall: v128, power: i32): v128 {
  const zero = f32x4.splat(0);
  if (power == 0) return v128.and(f32x4.gt(shortfall, zero), f32x4.splat(1));
  const part = f32x4.pmax(shortfall, zero);
  return power == 1 ? part : f32x4.mul(part, part);
}
