/** The constants of the default model. One setting serves all tables. */
export const TUNING = {
  choice: {
    /** A model is about as good as the best if its score is within this, or within the standard error of their difference. */
    allowance: 0.005,
    /** The least and the most of it that is spent on making a card smaller. */
    leastSpent: 0.0025,
    mostSpent: 0.01,
    /** For labels, a card's log loss may exceed the network's by this share of the network's gain on a constant, or this many standard errors. */
    likelihood: { share: 0.08, errors: 2 },
    /** The nats by which the network must beat a constant on the held-out rows. */
    leastEvidence: 4,
    /** In a comparison of lengths, a network's rule counts as this many of a card's items. */
    itemsPerRule: 2,
  },
  sample: {
    /** The candidates of a very large table learn from a sample that is worth this many rows, and this many of each label. */
    rows: 125_000,
    rowsPerLabel: 10_000,
    /** A larger share of the rows than this is not worth taking. */
    mostShare: 0.5,
  },
  card: {
    /** The cuts on a numeric column: the root of the rows times a factor, within limits. A copy of a teacher does not overfit them. */
    cuts: { factor: 0.28, fewest: 18, most: 64 },
    /** The numbers of items that are compared. */
    sizes: [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 18, 20, 23, 26, 30, 35, 40, 46, 53, 60, 70, 80],
    /** An item must copy this share of the variance of the teacher's scores or, if that is less, so many rows' share. */
    leastGain: 3e-4,
    leastRows: 3,
    /** The most exchanges of one item for another after each addition, up to the size at which single items stop mattering. */
    swaps: 2,
    swapsUpTo: 12,
    /** An item on a column that the card lacks takes two lines, so its gain counts with this share. */
    newColumn: 0.7,
    /** The ridge in rows, times the share of a constant's held-out loss that the teacher leaves, or the least share. */
    ridge: 15,
    leastNoise: 0.01,
    /** The most Newton steps that fit a card's scale and intercept. A step smaller than the second is the last. */
    calibrationSteps: 8,
    calibrated: 0.02,
  },
  pairs: {
    /** The most rules of the form "A and B", unless the user sets it. */
    most: 4,
    /** A pair can also stand in for a band, so its gain counts with this share. */
    worth: 0.5,
    /** They are sought among this many columns, and among this many levels of each. */
    columns: 24,
    levels: 8,
    /** The strongest interactions that are offered to the card, beyond as many as it may take. */
    spare: 2,
  },
  points: {
    /** For two labels: the largest points that are tried in turn, until rounding loses at most a share of the scores' variance. */
    limits: [3, 5, 7, 10, 15, 20, 30, 50, 100],
    loss: 0.003,
    /** For numbers: points are rounded to a place at most this share of the typical error, or this share of the largest. */
    stepPerError: 0.03,
    leastStep: 0.003,
  },
  proof: {
    /** The exact search is tried up to this many items, for this much work, in steps of about a nanosecond. */
    mostItems: 6,
    work: 2e8,
    /** It allows points up to this, or up to the card's if those are larger. */
    leastPoints: 5,
    /** The convex bound is worked out up to this many rows × items². */
    affordableBound: 4e10,
    /** It may fall short of its best by this share of the loss. */
    boundGap: 3e-5,
    /** The most work for a network's bound. Past this, it would add half to the fit's time and memory. */
    networkWork: 5e8,
  },
  linear: {
    /** The ridge on standardised numbers and on levels, in rows. */
    ridge: 1,
    /** The most steps, the steps that are remembered, and the share by which a step must lower the loss. */
    steps: 40,
    memory: 10,
    progress: 1e-4,
    /** A worker is given a copy of a table of up to this many cells. Past that, the workers' memory is given back. */
    sharedCells: 4e6,
  },
};
