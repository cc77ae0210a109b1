// The two special functions of message passing.

/** tanh of four lanes to within 1e-5, by Lambert's continued fraction cut after nine terms. */
export function tanh(lanes: v128): v128 {
  const x = clamp(lanes, 7);
  const square = f32x4.mul(x, x);
  const top = horner(
    horner(horner(f32x4.add(square, f32x4.splat(990)), square, 135135), square, 4729725),
    square,
    34459425,
  );
  const bottom = horner(
    horner(horner(horner(f32x4.splat(45), square, 13860), square, 945945), square, 16216200),
    square,
    34459425,
  );
  return clamp(f32x4.div(f32x4.mul(x, top), bottom), 1);
}

function horner(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

function clamp(lanes: v128, bound: f32): v128 {
  return f32x4.pmin(f32x4.pmax(lanes, f32x4.splat(-bound)), f32x4.splat(bound));
}

/** G is taken to be 0 from -`REACH` down. */
export const REACH = 6;
const NODES_PER_UNIT = 32;

/** G at the nodes, from 1 / G(z) = sqrt(pi / 2) exp(z^2 / 2) - (z + z^3 / 3 + z^5 / (3 5) + ...). */
const NODES = memory.data(8 * (2 * REACH * NODES_PER_UNIT + 1), 8);
for (let node = 0; node <= 2 * REACH * NODES_PER_UNIT; node++) {
  const z = <f64>node / NODES_PER_UNIT - REACH;
  let series = 0.0;
  for (let odd = 3, term = z; abs(term) > 1e-17; term *= (z * z) / odd, odd += 2) series += term;
  store<f64>(NODES + 8 * node, 1 / (Math.sqrt(Math.PI / 2) * Math.exp((z * z) / 2) - series));
}

/**
 * The normal distribution's hazard G(z) = phi(z) / (1 - Phi(z)), to within 1e-6: a Taylor step from the nearest
 * node by G' = G (G - z), and Laplace's continued fraction beyond the nodes.
 */
export function hazard(z: f64): f64 {
  if (!(z > -REACH)) return 0;
  if (z > REACH) return z + 1 / (z + 2 / (z + 3 / (z + 4 / (z + 5 / (z + 6 / z)))));
  const node = <i32>((z + REACH) * NODES_PER_UNIT + 0.5);
  const near = <f64>node / NODES_PER_UNIT - REACH;
  const value = load<f64>(NODES + 8 * node);
  const slope = value * (value - near);
  const bend = slope * (2 * value - near) - value;
  return value + (z - near) * (slope + 0.5 * (z - near) * bend);
}
