/**
 * The form's experiment, kept in step with the address. The history has an entry for each experiment that was opened
 * or run, and for each change of machine. Edits share one entry, the draft, until they are run.
 */
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Machine } from 'halfspace/lab';
import type { Typed } from '../form/typed.js';
import { addressOf, isLabAddress, readAddress } from './address.js';
import { firstExperiment, NAMES, withMachine } from './experiment.js';

const DRAFT = 'draft';

interface Experiment {
  readonly typed: Typed;
  /** The keys of its address that name no setting. */
  readonly strays: readonly string[];
  readonly edit: (changes: Typed) => void;
  readonly chooseMachine: (machine: Machine) => void;
  /** Keeps its entry of the history from later edits. */
  readonly keep: () => void;
}

export function useExperiment(): Experiment {
  const [{ typed, strays }, setShown] = useState(
    () => readAddress(location.hash, NAMES) ?? { typed: firstExperiment('perceptron'), strays: [] },
  );
  const latest = useRef(typed);
  latest.current = typed;
  useEffect(() => {
    function follow(): void {
      const named = readAddress(location.hash, NAMES);
      if (named) setShown(named);
      else if (isLabAddress(location.hash)) history.replaceState(null, '', addressOf(latest.current));
    }
    if (!location.hash.includes('?')) follow();
    addEventListener('hashchange', follow);
  }, []);

  function show(next: Typed, entry: 'pushState' | 'replaceState'): void {
    history[entry](DRAFT, '', addressOf(next));
    setShown({ typed: next, strays: [] });
  }

  const learners = useRef<Record<string, string>>({});
  return {
    typed,
    strays,
    edit: (changes) => show({ ...typed, ...changes }, history.state === DRAFT ? 'replaceState' : 'pushState'),
    chooseMachine(machine) {
      learners.current[typed.machine] = typed.learner;
      show(withMachine(typed, machine, learners.current[machine]), 'pushState');
    },
    keep: () => history.replaceState(null, ''),
  };
}
