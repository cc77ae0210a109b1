// What the kernel asks of src/solvers/checklist/subtree.ts.

/** Tells the host that the cell at hand is one checklist, which may beat its best. It may set a new limit. */
export declare function found(): void;

/** A bound on the loss of every checklist over the columns of the cell at hand, which is of use above `limit`. */
export declare function mixing(limit: f64): f64;
