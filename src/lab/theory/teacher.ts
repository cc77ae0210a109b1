/**
 * A perceptron that learns labels given by a random teacher of its own kind, at infinite N. If its weights are at
 * the angle θ to the teacher's, it errs on the share θ/π of new patterns.
 */
import { density, logDensity, logMills, logTail, tail } from '../../core/numeric/normal.js';
import { integrate, nodesAbove, normalNodes, REACH, type Node } from '../../core/numeric/quadrature.js';
import { firstRoot, goldenPeak } from '../../core/numeric/roots.js';
import { softplus } from '../../core/numeric/softplus.js';
import type { Rule } from './options.js';
import { gardnerCapacity } from './perceptron.js';

/** A student, given by a ratio of signal to noise that grows with the load. */
interface Student {
  readonly alpha: number;
  readonly angle: number;
}

/** The mean stimuli x of new patterns, in units of their spread over all students without errors. */
function stimuli(ratio: number): Node[] {
  return normalNodes(ratio, 0.5, REACH);
}

/** 2 E φ(x)² / Φ(x): the mean squared force of a pattern, whose label is 1 with the probability Φ(x). */
function squaredForce(ratio: number): number {
  return 2 * integrate(stimuli(ratio), ({ x }) => Math.exp(logDensity(x) - logMills(-x)));
}

/** The teacher is one more student without errors, so its overlap with any is their q. The ratio is √(q / (1 - q)). */
function gibbs(ratio: number): Student {
  const overlap = ratio ** 2 / (1 + ratio ** 2);
  return {
    alpha: overlap / squaredForce(ratio),
    angle: Math.atan2(Math.sqrt(1 + 2 * ratio ** 2), ratio ** 2),
  };
}

/** Their centre of mass has the length √q, and so the overlap √q. */
function bayes(ratio: number): Student {
  return { alpha: gibbs(ratio).alpha, angle: Math.atan2(1, ratio) };
}

/**
 * The ratio is cot θ. A pattern with the teacher's stimulus z > 0 leaves the margin b = (kappa - z cos θ) / sin θ
 * to the rest of the weights, so 1/alpha = E 1/α_c(b) with Gardner's α_c. Where θ allows the largest kappa,
 * E (b Φ(b) + φ(b)) (kappa cos θ - z) = 0.
 */
function maxMargin(ratio: number): Student {
  const angle = Math.atan2(1, ratio);
  const margins = nodesAbove(0).map(({ x, weight }) => ({ x, weight: 2 * weight * density(x) }));
  const mean = (kappa: number, f: (b: number, z: number) => number): number =>
    integrate(margins, ({ x }) => {
      const b = kappa / Math.sin(angle) - ratio * x;
      return b < -REACH ? 0 : f(b, x);
    });
  const torque = (log: number): number =>
    mean(Math.exp(log), (b, z) => (b * tail(-b) + density(b)) * (Math.exp(log) * Math.cos(angle) - z));
  // At every load, kappa is within a factor e of tan θ.
  const from = -Math.log(ratio) - 1;
  const kappa = Math.exp(firstRoot(torque, { from, to: from + 2, step: 1, tolerance: 1e-10 })!);
  return { alpha: 1 / mean(kappa, (b) => 1 / gardnerCapacity(b)), angle };
}

const STUDENTS = { gibbs, bayes, 'max-margin': maxMargin };

/** The share of new patterns that real weights get wrong, at a load from 1e-6 to 1e6. For `gibbs` at 1 it is 0.3384. */
export function generalisationError(rule: Rule, alpha: number): number {
  const studentAt = (log: number): Student => STUDENTS[rule](Math.exp(log));
  // The ratio goes as the root of a small load, and as a large load itself.
  const guess = Math.log(alpha + Math.sqrt(alpha));
  const walk = { from: guess - 2, to: guess + 1, step: 3, tolerance: 1e-10 };
  return studentAt(firstRoot((log) => Math.log(studentAt(log).alpha / alpha), walk)!).angle / Math.PI;
}

/**
 * Weights of ±1 that differ from the teacher's and make no errors. A weight feels the field q̂ + √q̂ t toward the
 * teacher's, and given q̂ the load and the entropy are explicit.
 */
function imperfectState(conjugate: number): { alpha: number; entropy: number } {
  const fields = normalNodes(Math.sqrt(conjugate), 0.5);
  const overlap = integrate(fields, ({ x }) => Math.tanh(conjugate + x));
  const ratio = Math.sqrt(overlap / (1 - overlap));
  const alpha = (conjugate * (1 - overlap)) / squaredForce(ratio);
  // ln 2cosh h = h + ln(1 + e^(-2h)), and the mean of h is q̂.
  const ofWeights = integrate(fields, ({ x }) => softplus(-2 * (conjugate + x)));
  const ofPatterns = 2 * integrate(stimuli(ratio), ({ x }) => tail(-x) * logTail(-x));
  return { alpha, entropy: (conjugate * (1 - overlap)) / 2 + ofWeights + alpha * ofPatterns };
}

/** The two loads at which a student with weights of ±1 jumps to the teacher's. */
interface Transitions {
  /** Above it only the teacher makes no errors, as the entropy of the others vanishes: 1.245. */
  readonly perfect: number;
  /** Above it their state no longer exists to hold up message passing, which then finds the teacher: 1.49. */
  readonly algorithmic: number;
}

/** Both lie on the curve of the imperfect states, which ends where their load is largest. */
export function binaryTeacher(): Transitions {
  const end = goldenPeak((conjugate) => imperfectState(conjugate).alpha, 0.1, 10, 36);
  const empty = firstRoot((conjugate) => imperfectState(conjugate).entropy, {
    from: 0.1,
    to: end.at,
    step: 1,
  });
  return { perfect: imperfectState(empty!).alpha, algorithmic: end.value };
}
