import type { MachineSettings } from './settings.js';
import type { Witness } from './witness.js';
import type { Stop } from '../../runtime/run.js';

/** What `store` returns. */
export interface StoreResult {
  readonly settings: MachineSettings;
  /** The number of inputs. */
  readonly n: number;
  /** The number of patterns. */
  readonly p: number;
  /** Whether `weights` store every pattern, by a recount in double precision. */
  readonly solved: boolean;
  /** The patterns that `weights` do not store: the wrong ones, the ties, and those no more stable than `kappa`. */
  readonly errors: number;
  readonly cycles: number;
  /** One for each input. For the coding machine, one for each hidden unit, field by field. */
  readonly weights: number[];
  /** The least of label × w·x / |w| over the patterns. In a committee, of each pattern's median branch. */
  readonly stability: number;
  /** Whether any weights store the patterns. Null if these do not and the learner cannot rule others out. */
  readonly storable: boolean | null;
  /** From `max-margin`: the proof that no weights are more stable than its `bound`. */
  readonly witness?: Witness;
  /** From `enumerate`: how many of the 2^N weight vectors store every pattern. */
  readonly solutions?: number;
  /** For a random or learned code: the `fieldSize` weights of each hidden unit, one unit after another. */
  readonly hiddenWeights?: number[];
  /** Why the learner was cut short, if it was. */
  readonly stopped?: Stop;
  /** The result in words. */
  readonly text: string;
  readonly notes: readonly string[];
}
