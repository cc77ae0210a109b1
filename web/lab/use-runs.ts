/** The runs of the Lab tab: the one under way, those that have ended, and why the last could not start. */
import { useMemo, useState } from 'preact/hooks';
import type { CapacityOptions, CapacityResult, Machine } from 'halfspace/lab';
import { capacityOptions } from '#page';
import { describeFailure, openEngine, type Fault } from '../engine/client.js';
import { commandLine, readForm, type Typed } from '../form/typed.js';
import { addressOf } from './address.js';

/** One run of an experiment. */
export interface LabRun {
  /** For each learner, the command that does the same. */
  readonly commands: readonly string[];
  /** The fragment of its address. */
  readonly hash: string;
  readonly isRunning: boolean;
  /** One for each learner, once the run has begun. */
  readonly results: readonly CapacityResult[];
}

interface Runs {
  readonly running?: LabRun;
  /** The run under way, or else the last one of this experiment, or else the last of all. */
  readonly shown?: LabRun;
  /** It lasts until the form changes, or Run is pressed again. */
  readonly fault?: Fault;
  /** Takes each learner's options. */
  readonly start: (machine: Machine, sweeps: readonly Typed[]) => Promise<void>;
  readonly stop: () => void;
}

export function useRuns(typed: Typed): Runs {
  const engine = useMemo(openEngine, []);
  const [running, setRunning] = useState<LabRun>();
  const [ended, setEnded] = useState<readonly LabRun[]>([]);
  const [failure, setFailure] = useState<{ typed: Typed; fault: Fault }>();
  const hash = addressOf(typed);

  async function start(machine: Machine, sweeps: readonly Typed[]): Promise<void> {
    const commands = sweeps.map((sweep) => commandLine(['lab', 'capacity', machine], capacityOptions, sweep));
    const options = sweeps.map((sweep) => readForm(capacityOptions, sweep).options as CapacityOptions);
    setFailure(undefined);
    setRunning({ commands, hash, isRunning: true, results: [] });
    try {
      // A last message of progress can arrive after the result.
      const results = await engine.call('sweep', machine, options, (soFar) =>
        setRunning((old) => old && { ...old, results: soFar }),
      );
      setEnded((old) => [
        ...old.filter((run) => run.hash !== hash),
        { commands, hash, isRunning: false, results },
      ]);
    } catch (error) {
      setFailure({ typed, fault: describeFailure(error) });
    }
    setRunning(undefined);
  }

  return {
    running,
    shown: running?.results.length ? running : (ended.find((run) => run.hash === hash) ?? ended.at(-1)),
    fault: failure?.typed === typed ? failure.fault : undefined,
    start,
    stop: () => void engine.call('stop'),
  };
}
