/** How often two machines answer a random pattern differently, from the overlaps of their weights. */
import { countVotes } from '../../core/numeric/binomial.js';
import { sumOf } from '../../core/numeric/sums.js';
import { lengthOf } from './patterns.js';

/** The probability of each size that a sum of random signs can have. */
function sizesOfSum(terms: number): Float64Array {
  const sizes = new Float64Array(terms + 1);
  for (let size = terms % 2, weight = 1; size <= terms; size += 2) {
    sizes[size] = size > 0 ? 2 * weight : weight;
    weight *= (terms - size) / (terms + size + 2);
  }
  const total = sumOf(sizes);
  return sizes.map((weight) => weight / total);
}

/**
 * For a teacher that takes the majority of some random signs, and a student that sees some of them inverted. With A
 * the sum of the shared signs and B that of the others, they answer A + B and A - B, and differ if |B| > |A|. The
 * teacher's ties are left out, and the student's count as half an error.
 */
export function majorityError(signs: number, inverted: number): number {
  const shared = sizesOfSum(signs - inverted);
  let [errors, ties, smaller] = [0, 0, 0];
  sizesOfSum(inverted).forEach((probability, size) => {
    const equal = size < shared.length ? shared[size] : 0;
    errors += probability * (smaller + (size > 0 ? equal / 4 : 0));
    ties += probability * (size > 0 ? equal / 2 : equal);
    smaller += equal;
  });
  return errors / (1 - ties);
}

/** By Kahan's formula, which keeps its digits near 0, where the arccosine loses half. A zero vector gives π/2. */
function angleBetween(first: Float64Array, second: Float64Array): number {
  const [a, b] = [lengthOf(first) || 1, lengthOf(second) || 1];
  const [apart, along] = [-1, 1].map((sign) => lengthOf(first.map((x, i) => x / a + (sign * second[i]) / b)));
  return 2 * Math.atan2(apart, along);
}

/** For Gaussian inputs. A branch at the angle θ to the teacher's inverts its vote with the probability θ/π, independently. */
export function gaussianError(teacher: Float64Array, student: Float64Array, branches: number): number {
  const width = teacher.length / branches;
  const all = Array.from({ length: branches }, (_, branch) => branch);
  const inversions = all.map((branch) => {
    const [own, other] = [teacher, student].map((weights) =>
      weights.subarray(branch * width, (branch + 1) * width),
    );
    return angleBetween(own, other) / Math.PI;
  });
  return sumOf(
    countVotes(all, inversions).map((share, inverted) => share * majorityError(branches, inverted)),
  );
}
