/** The checklist search's tuning constants. None changes the result of a search that finishes. Work is in kernel steps. */
export const TUNING = {
  /** The share of the time in which columns are binned. Building the tree of their items takes about twice as long. */
  binningShare: 0.2,
  /** The milliseconds that binning gets in any case, so that a small table is always searched whole. */
  leastBinningTime: 100,
  /** Merging of equal rows is given up once this share of them are known to differ. */
  mostlyDistinct: 0.95,

  /** The work that annealing gets for each size before the search begins. */
  annealingWork: 5e6,
  /** A step of annealing counts as at least this much work, since on a small table the draw outweighs the kernel. */
  leastStepWork: 5000,
  /** Milliseconds of annealing between two yields to the event loop. */
  annealingSlice: 20,
  /** The first temperature of an annealing run, as a share of its energy. */
  hot: 0.03,
  /** Its last temperature, likewise. */
  cold: 0.002,
  /** Sweeps over the slots in the first run for a pair of N and M. */
  firstSweeps: 4,
  /** Sweeps in a later run. */
  sweeps: 30,
  /** An item this many temperatures above the least energy is not drawn. */
  drawReach: 12,
  /** The probability that a later run passes over a pair for the next in the order of energy. */
  exploring: 0.6,

  /** The proof, annealing and the passes take turns, in rounds that last this share of the time so far. */
  roundShare: 0.25,
  /** The fewest milliseconds in a round. */
  shortestRound: 200,
  /** The most. Threads wait for each other at the end of a turn, so it is not short. */
  longestRound: 2000,
  /** Their shares of a round. */
  shares: { proof: 0.88, annealing: 0.04, passes: 0.08 },
  /** Their shares while the proof seems unable to finish. */
  hopelessShares: { proof: 0.25, annealing: 0.15, passes: 0.6 },
  /** It seems so if, at its present pace, it needs this many times the time that is left. */
  hopelessRatio: 2,
  /** The first pass's target, as a share of the best loss. */
  firstStep: 0.1,
  /** Later rises aim at a pass that takes this many times the work of the last. */
  growth: 3,
  /** A rise is at most this many times the one before. */
  mostStretch: 2,
  /** A pass that seems unable to finish lowers its target, once it has had this share of the time that passes have left. */
  patience: 0.2,

  /** A histogram may have this many entries in a class for each row. A larger one saves passes over the rows, but prunes less. */
  entriesPerRow: 4,
  /** It may always have this many. */
  fewestEntries: 2000,
  /** It never has more than this many, so that it stays in the processor's cache. */
  mostEntries: 2 ** 18,
  /** The share of a cell's checklists that splitting is expected to weigh. A histogram is made if it costs less. */
  weighedShare: 0.15,

  /** The kernel's work between two readings of the clock. */
  stride: 200_000,
  /** Milliseconds that a search runs before it starts other threads. */
  soloTime: 100,
  /** Each worker holds the planes and the bins twice, so there are only as many as fit in this many bytes. */
  mostCopiedBytes: 1e9,
  /** The bound from mixed rows makes no table of more groups than this. */
  mostMixingGroups: 2e6,
  /** On fewer rows that bound costs more than the search that it saves. */
  fewestMixingRows: 2000,
  /** So it does for a cell with fewer than this many checklists for each row. */
  mixingRatio: 5,
  /** The share of all work that it may spend on bounds that close nothing. */
  mixingWaste: 0.08,
} as const;
