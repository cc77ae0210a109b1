/** Every tuning constant of the network learners. One setting serves all tables. */

/** How hard one step searches for the next unit. */
export interface Effort {
  /** Probes of pairs that are scanned because they did well last time, and because it is their turn. */
  readonly leaders: number;
  readonly others: number;
  /** The best splits that are improved by local moves, and that are ranked exactly. */
  readonly improved: number;
  readonly finalists: number;
  /** How often the angle between neighbouring directions is halved to sharpen a sum. */
  readonly halvings: number;
  /** The factor by which each further feature must raise a unit's gain. */
  readonly featurePrice: number;
}

/** How a path of networks is grown. */
export interface PathStyle {
  /** The ridge, in mean squared residuals. */
  readonly ridge: number;
  /** Whether each step brings the weights to their best, which a single Newton step only approaches. */
  readonly settles: boolean;
  /** The most steps. */
  readonly most: number;
  /** The mean of several networks overfits later than one does, so it takes factor × best + extra steps. */
  readonly factor: number;
  readonly extra: number;
}

export const TUNING = {
  /** The most rules in a network. */
  size: {
    /** The limit for a target of few classes. */
    mostRules: 600,
    /** With more classes the limit falls as their square root, since each has a Hessian. */
    classesAtFullSize: 10,
    /** The limit for each training row. */
    rulesPerRow: 2,
  },

  /** When the fit looks at the clock. These change no finished model. */
  pacing: {
    /** The rows passed over between two looks at the clock, which is about a millisecond. */
    workPerTurn: 1e6,
    /** The fixed cost of a pass, in rows. */
    fixedWork: 1000,
    /** The passes that a tree of a forest counts as. */
    passesPerTree: 100,
    /** The milliseconds of work between two turns of the event loop. */
    yieldInterval: 20,
    /** The milliseconds kept back for each row and rule, to word and score a stopped fit. */
    finishPerRule: 2.5e-5,
    /** The same for each row and score. */
    finishPerScore: 1.5e-3,
  },

  /** Caches, which trade memory for time. */
  memory: {
    /** The most binned sums that are kept. */
    projections: 1024,
    /** The most bytes that they may take. */
    projectionBytes: 2 ** 23,
    /** The largest kernel memory that is kept for the next fit. */
    spareBytes: 2 ** 26,
  },

  /** How columns and their sums are binned. */
  features: {
    /** Quantiles come from at most this many evenly spaced rows. */
    quantileRows: 16384,
    /** The bins of a number that is scanned once for each level of a category. */
    coarseBins: 24,
    /** A sum of features has a bin for this many rows. */
    rowsPerBin: 32,
    /** It has at least this many bins. */
    fewestBins: 64,
    /** Correlations come from at most this many rows. */
    correlationRows: 2048,
    /** For them, values are clipped to this many standard deviations. */
    clip: 3,
    /** The least variance that a column is taken to have beside others, which keeps copies finite. */
    leastVariance: 1e-4,
  },

  /** The search for the next unit. */
  search: {
    /** Features are ranked by their gains alone, and paired if the product of their ranks is at most this. */
    screen: 200,
    /** The single features that a step scans because they did best last time. */
    singleLeaders: 4,
    /** The single features that it scans because it is their turn. */
    singleOthers: 10,
    /** With fewer rows the bins cost more than the rows do, so only the best single features are cut finely. */
    fineRows: 2000,
    /** A split on two or more features is widened by one of this many leading features. */
    extensions: 16,
    /** The directions that are tried in the plane of two numeric features. */
    directions: 8,
    /** Two of a category's own levels are paired only if it has this many. */
    levelsToPair: 4,
    /** The Newton steps in which a replacement must show that it is better. */
    trialSteps: 3,
    /** The most sweeps of small moves after an exchange. */
    nudges: 3,
  },

  /** Newton's method for the weights. */
  newton: {
    /** The intercept's ridge, which only keeps a class without rows finite. */
    interceptRidge: 1e-3,
    /** A step is halved at most this often. */
    halvings: 8,
    /** A rise in the objective by this share is put down to the rounding of floats. */
    rounding: 1e-6,
    /** The inverse Hessians are rebuilt when a network has grown by this factor. */
    staleGrowth: 1.3,
    /** They are also rebuilt when a step has raised the objective by this share. */
    overshoot: 1e-3,
    /** The weights have converged when a step lowers the objective by less than this share. */
    settled: 2e-5,
    /** The most steps toward that. */
    mostSteps: 24,
    /** The steps after which the inverses are rebuilt in any case. */
    stepsPerRefresh: 5,
    /** On a large table a curvature is rounded, to a unit that goes into the ridge this often. */
    unitsPerRidge: 16,
    /** Its multiple has at most this many bits. */
    mostPlanes: 12,
    /** With fewer slots the kernel builds no tables, so a batch gains nothing. */
    batchSlots: 48,
  },

  /** The networks of the inner folds. */
  teacher: {
    /** The number of inner folds. */
    folds: 5,
    /** Only as many folds are grown as it takes to hold out this many rows. */
    heldRows: 2000,
    /** How hard each step searches. */
    effort: {
      leaders: 4,
      others: 12,
      improved: 1,
      finalists: 2,
      halvings: 2,
      featurePrice: 1.15,
    } satisfies Effort,
    /** The path on which a few rules take their full weight at once. */
    sparse: { ridge: 4, settles: true, most: 12, factor: 1, extra: 0 } satisfies PathStyle,
    /** The path on which many small steps add up to smooth effects. */
    smooth: { ridge: 250, settles: false, most: Infinity, factor: 1.3, extra: 25 } satisfies PathStyle,
    /** A path is followed at least this many steps past its best, in case it improves again. */
    patience: 2,
    /** A step is a new best if it lowers the held-out loss by this share of the constant's. */
    progress: 0.002,
    /** The ridge falls with the residuals, but not below this share of its start. */
    leastRidge: 0.02,
    /** The nats by which a path must beat the constant on the rows held out. */
    leastEvidence: 1,
    /** A gain of fewer nats than this is a weak signal. */
    weakSignal: 50,
    /** Under a weak signal the sparse path must win by this many nats, as it has the higher variance. */
    sparseMargin: 2,
    /** After a single hold-out, the network takes this share of further steps on all the rows. */
    furtherSteps: 0.15,
  },

  /** The network of a large table, which grows in rounds. */
  rounds: {
    /** A round adds up to this share of the rules that the network has. */
    growth: 0.15,
    /** It adds at most this many. */
    widest: 16,
    /** A rule must gain this share of what the round's first one does. */
    leastShare: 0.25,
    /** The probes that it scans grow as this power of the rules that it may add. */
    searchGrowth: 0.7,
    /** The most rows in a block. */
    blockRows: 16384,
    /** The cells of histograms that one request may fill, unless one probe needs more. This changes no model. */
    cellsPerRequest: 2 ** 17,
    /** A thread is used for each so many rows. This changes no model. */
    rowsPerThread: 10_000,
  },

  /** The effects of all the levels of a category at once. */
  levels: {
    /** They are tried for a category of at least this many levels. Greedy steps find fewer by themselves. */
    fewest: 8,
    /** The ridges that are tried, in mean squared residuals. */
    ridges: [0.5, 2, 8, 32],
    /** The nats that they must gain on the rows held out, beyond the log of the number of categories tried. */
    leastEvidence: 3,
  },

  /** The forest that may join the teacher. */
  forest: {
    /** The trees that are grown for each fold, to try it. */
    trialTrees: 10,
    /** The trees that are then grown on all the rows. */
    trees: 60,
    /** A node may draw this many tests for each that it wants, since a draw can fail to part its rows. */
    drawsPerTry: 3,
    /** The shares of the soft targets that are tried for it. */
    shares: [0, 0.2, 0.4, 0.6, 0.8],
    /** It must lower the held-out loss by this share. For less, the student gains rules and no accuracy. */
    leastGain: 0.05,
    /** It must also gain this many nats there. */
    leastEvidence: 3,
    /** The student may leave out this share of what the forest adds. */
    shortfall: 0.2,
  },

  /** The synthetic rows on which the teacher is asked for soft targets. */
  synthetic: {
    /** The student sees about this many rows. */
    wantedRows: 4000,
    /** It sees at most this many for each real one. */
    mostCopies: 12,
    /** A row moves towards the nearest of this many random rows. */
    candidates: 16,
    /** Each of its cells moves by at most this share of the way. */
    reach: 0.8,
    /** The most that one number adds to a distance, in standard deviations. A missing value or another level adds 1. */
    mostDistance: 3,
  },

  /** The network that is distilled from the teacher. */
  student: {
    /** How hard each step searches. */
    effort: {
      leaders: 8,
      others: 24,
      improved: 1,
      finalists: 3,
      halvings: 2,
      featurePrice: 1.1,
    } satisfies Effort,
    /** Its ridge, as a share of the teacher's for as many rows. */
    ridge: 0.03,
    /** It may fall short of the teacher by this many nats times the root of the rows, a small part of the noise in any validation. */
    natsPerRootRow: 0.075,
    /** Or it may by this share of the teacher's gain over a constant, if that is more. */
    shortfall: 0.003,
    /** A short student can afford to come closer, so it may leave out only this share for each rule. */
    shortfallPerRule: 1 / 5500,
    /** Up to this size each rule matters enough to be searched for again, given the others. */
    shortSize: 100,
    /** A lone teacher is only pruned, with no such search, if its rules times the rows are more than this. */
    searchedCells: 6e6,
    /** On a large table, this share of the rules may be dropped between two Newton steps. */
    droppedShare: 0.125,
    /** How hard a short student searches when it is held to its size. */
    thoroughEffort: {
      leaders: 10,
      others: 40,
      improved: 2,
      finalists: 10,
      halvings: 4,
      featurePrice: 1.03,
    } satisfies Effort,
    /** It then exchanges its splits whenever it has grown by this factor. */
    exchangeGrowth: 1.5,
    /** At its full size it is perturbed this often. */
    perturbations: 6,
    /** A perturbation adds this many splits, and drops as many. */
    perturbedSplits: 10,
    /** Two splits are near-duplicates if they differ on at most this share of the rows on the smaller side. */
    nearDuplicate: 0.02,
  },

  /** A table too small to hold any rows out. */
  tiny: {
    /** Validation needs this many rows. */
    belowRows: 20,
    /** How hard each step searches. */
    effort: {
      leaders: 20,
      others: 200,
      improved: 4,
      finalists: 8,
      halvings: 3,
      featurePrice: 1.15,
    } satisfies Effort,
    /** The ridge, in mean squared residuals of the constant model. */
    ridge: 0.1,
    /** A rule must remove this share of the constant model's loss. */
    leastGain: 0.1,
    /** There must be this many rows for each rule. */
    rowsPerRule: 2,
  },

  /** The digits of the printed model. */
  finish: {
    /** Log odds are rounded to this decimal place. */
    oddsPlace: -2,
    /** The weights of a numeric target are rounded to a place at most this share of the typical error. */
    stepPerError: 0.03,
    /** The typical error counts as at least this share of the target's spread. */
    leastError: 0.01,
    /** The most Newton steps for the intercepts after that rounding. */
    interceptRounds: 30,
    /** A column's last decimal place is read from at most this many evenly spaced rows. */
    gridRows: 64,
  },

  /** The work for a network's bound, in steps of about a nanosecond. It is rows × rules × columns. */
  bound: {
    /** The rules that are added to that count, for the fixed work of a fit. */
    extraRules: 20,
    /** The columns that are added to it. */
    extraColumns: 100,
    /** The least work, which is a few hundredths of a second. */
    leastWork: 2e7,
    /** The further share that goes to units of conditions alone, where numbers are missing. */
    conditionWork: 0.25,
  },

  /** The network that is grown until a gap closes. */
  corrective: {
    /** The rounds aim at this share of the gap, and the rest pays for rounding the weights. */
    aim: 0.95,
    /** After this many rounds in a row that gain nothing, the arithmetic is taken to be exhausted. */
    patience: 3,
    /** The least curvature, which keeps a flat direction from asking for an endless step. */
    leastCurvature: 1e-12,
    /** The most exchanges of weight between two units in one refit. */
    mostExchanges: 100_000,
  },
};
