// The inner loops of the capacity lab's learners. The host lays the patterns out with `openRows`, starts one
// learner and calls it a cycle at a time, so that schedules, time limits and progress stay in TypeScript.
export { release, take } from '../search/memory';
export { annealSweep, startAnneal } from './anneal';
export { allStimuli, branchErrors, leastAction, langevin, rosenblatt, startBranches } from './branches';
export { enumerate, fewestErrors, solutions, startEnumeration } from './enumerate';
export { glauber, glauberSums, startGlauber } from './glauber';
export { combine, fillGaussian, project } from './history';
export { growCorral, hullMultipliers, hullPoint, startHull } from './hull';
export { ampSweep, bpSweep, signErrors, startMessages } from './messages';
export { seed, shuffle } from './random';
export { openRows, order } from './rows';
