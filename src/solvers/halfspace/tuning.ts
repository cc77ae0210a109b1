/** The rule search's tuning constants. None makes a bound invalid. Work is in kernel steps of about a nanosecond. */
export const TUNING = {
  /** Milliseconds that a search runs before it starts other threads. A worker takes about 40 to start. */
  soloTime: 15,
  /** The kernel's work between two readings of the clock. */
  stride: 100_000,
  /** Scouting searches some subsets twice, so it is done only where there are this many times more of them. */
  scoutingRatio: 20,
  /** Boxes go before the cones from this many points, or from more where a feature has few values. */
  boxPoints: 48,
  /** A box with this many points in doubt goes to the cones. */
  handoverPoints: 12,
  /** A feature with at most this many values splits the points into strata, and is no axis of the boxes. */
  discreteValues: 10,
  /** Fewer features make strata if they lift the bound past the cutoff by more standard deviations of noise than this. */
  mostExcess: 0.75,
  /** A round of at least this many subsets is screened on a sample of the rows, if a small one will do. */
  screenedSubsets: 200,
  /** The sample has this many rows for each error that is allowed, and for each feature. */
  rowsPerError: 11,
  /** It has at most this share of the rows. */
  largestSample: 0.35,
  /** This share of it lies nearest to the incumbent's boundary. */
  hardShare: 0.85,
  /** It is drawn anew when the size that it should have has changed by this factor. */
  sampleDrift: 0.85,
  /** The most work on one subset's sample, which runs without a reading of the clock. */
  screenWork: 2e7,
  /** The price of a miss is a fraction whose smaller part is this. */
  priceSteps: 8,
  /** That price lies between this and its inverse. */
  highestPrice: 1e4,
  /** Milliseconds of the first turn of the search and its bound. A later one is half of the time so far. */
  firstTurn: 2000,
  /** A time limit is divided into at least this many turns. */
  fewestTurns: 16,
  /** The bound's share of a turn. */
  boundShare: 0.08,
  /** Its share once the search is hopeless, which is judged only after `hopefulShare` of the time limit. */
  hopelessShare: 0.9,
  hopefulShare: 0.5,
  /** The search is hopeless if its latest rate would take this many times the time that is left. Hard subsets come first. */
  hopelessLag: 10,
  /** The first pass leaves this share of the gap between the best score and the perfect one. */
  firstGap: 0.75,
  /** Each pass should take this many times the work of the one before, within these limits on the halvings of the gap. */
  passGrowth: 3,
  fewestHalvings: 0.2,
  mostHalvings: 0.8,
  /** A fixed budget for a bound is spent in this many parts, after each of which the target bound may rise. */
  boundParts: 32,
  /** That target bound starts at 2^-this of the way from the best score to the perfect one. */
  firstHalvings: 9,
  /** How many subsets in a row may be set aside because their best rule lives on rounding noise. */
  mostSetAside: 32,
  /** A rounded rule may move this many rows near the boundary, where that costs nothing. */
  mostMovedRows: 40,
  /** Each number of digits gets about this many looks at a row. */
  roundingLooks: 300_000,
} as const;
