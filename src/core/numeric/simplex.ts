/** The least value of a smooth function of two numbers, by the simplex method of Nelder and Mead (1965). */

interface Vertex {
  readonly x: number;
  readonly y: number;
  readonly value: number;
}

/** Starts from a triangle with sides of `size` at (x, y), and ends when its values agree within `tolerance`. */
export function simplexMinimum(
  f: (x: number, y: number) => number,
  [x, y]: readonly [number, number],
  { size, tolerance }: { size: number; tolerance: number },
): Vertex {
  const at = (x: number, y: number): Vertex => ({ x, y, value: f(x, y) });
  const halfway = (a: Vertex, b: Vertex): Vertex => at((a.x + b.x) / 2, (a.y + b.y) / 2);
  let triangle = [at(x, y), at(x + size, y), at(x, y + size)];
  for (;;) {
    const [best, second, worst] = triangle.sort((a, b) => a.value - b.value);
    if (!(worst.value - best.value > tolerance)) return best;
    const [middleX, middleY] = [(best.x + second.x) / 2, (best.y + second.y) / 2];
    const beyond = (by: number): Vertex =>
      at(middleX + by * (middleX - worst.x), middleY + by * (middleY - worst.y));
    const reflected = beyond(1);
    if (reflected.value < second.value) {
      const expanded = reflected.value < best.value ? beyond(2) : reflected;
      triangle = [best, second, expanded.value < reflected.value ? expanded : reflected];
    } else {
      const contracted = beyond(reflected.value < worst.value ? 0.5 : -0.5);
      const isBetter = contracted.value < Math.min(reflected.value, worst.value);
      triangle = isBetter ? [best, second, contracted] : [best, halfway(best, second), halfway(best, worst)];
    }
  }
}
