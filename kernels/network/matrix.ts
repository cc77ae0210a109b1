/** A square matrix of doubles, `stride` to a row. Vectors are read two at a time, so they end in a spare 0. */

/** result = matrix × vector, over the first `size` rows and columns. */
export function multiply(matrix: usize, stride: i32, size: i32, vector: usize, result: usize): void {
  store<f64>(vector + 8 * size, 0);
  for (let i = 0; i < size; i++, matrix += 8 * stride) {
    let sum = f64x2.splat(0);
    for (let at = 0; at < 8 * size; at += 16) {
      sum = f64x2.add(sum, f64x2.mul(v128.load(matrix + at), v128.load(vector + at)));
    }
    store<f64>(result + 8 * i, f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1));
  }
}

/** matrix += factor × vector × vector', over the first `size` rows and columns. */
export function addOuter(matrix: usize, stride: i32, size: i32, vector: usize, factor: f64): void {
  store<f64>(vector + 8 * size, 0);
  for (let i = 0; i < size; i++, matrix += 8 * stride) {
    const scale = f64x2.splat(factor * load<f64>(vector + 8 * i));
    for (let at = 0; at < 8 * size; at += 16) {
      v128.store(matrix + at, f64x2.add(v128.load(matrix + at), f64x2.mul(scale, v128.load(vector + at))));
    }
  }
}
