/** The Lab tab: an experiment's form, kept in step with the address, and its run. */
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Machine } from 'halfspace/lab';
import { capacityOptions, LEARNER_NAMES, MACHINE_TITLES, mentionSome, type Tuning } from '#page';
import { painter, type Fault } from '../engine/client.js';
import { Choices } from '../form/choices.js';
import { Field, Fold, type Form } from '../form/field.js';
import { readForm, type Typed } from '../form/typed.js';
import { useAnswer } from '../parts/answer.js';
import { Notes, Problem, reveal } from '../parts/message.js';
import { Runner } from '../parts/runner.js';
import { addressOf } from './address.js';
import { Curves } from './curves.js';
import {
  ABOUT_LEARNERS,
  MACHINES,
  MAIN_OPTIONS,
  readSelection,
  SAMPLING_OPTIONS,
  sharedDefaults,
  sweepOf,
  TUNING_OPTIONS,
} from './experiment.js';
import { useExperiment } from './use-experiment.js';
import { useRuns, type LabRun } from './use-runs.js';

/** Each learner's tuning options, once they are known for this machine. Every edit asks anew, and so retries a failure. */
function useTunings(
  machine: Machine | undefined,
  typed: Typed,
): { tunings?: Record<string, Tuning>; error?: Fault } {
  const { code, fieldSize } = readForm(capacityOptions, typed).options;
  const { value, error } = useAnswer(
    () => machine && painter.call('tuningsOf', machine, { code, fieldSize }),
    [machine, typed],
  );
  return { tunings: value?.machine === machine ? value?.byLearner : undefined, error };
}

/** Every trial counts the same. */
function progressOf({ results }: LabRun): { phase: string; fraction?: number } {
  if (results.length === 0) return { phase: 'starting' };
  const done = results.flatMap(({ points }) => points).reduce((sum, { trials }) => sum + trials, 0);
  const missing = results.reduce((sum, result) => sum + result.missing, 0);
  return { phase: `${missing.toLocaleString('en')} trials to go`, fraction: done / (done + missing) };
}

export function LabTab({ isShown }: { isShown: boolean }): JSX.Element {
  const { typed, strays, edit, chooseMachine, keep } = useExperiment();
  const { machine, learners, errors: selectionErrors } = readSelection(typed);
  const { tunings, error } = useTunings(isShown ? machine : undefined, typed);
  const chosen = learners.map((learner) => tunings?.[learner] ?? {});
  const sweeps = learners.map((learner, at) => sweepOf(typed, learner, chosen[at]));
  const runs = useRuns(typed);

  const fault = error ?? runs.fault;
  const tunable = TUNING_OPTIONS.filter((name) => chosen.some((tuning) => name in tuning));
  const folded = [...tunable, ...SAMPLING_OPTIONS];
  const cause = ['learner', ...MAIN_OPTIONS, ...folded].find((name) => name === fault?.option);
  const inputErrors = Object.assign(
    {},
    selectionErrors,
    ...sweeps.map((sweep) => readForm(capacityOptions, sweep).errors),
  );
  const form: Form = {
    id: 'lab',
    declarations: capacityOptions,
    typed,
    errors: { ...(cause && { [cause]: fault!.message }), ...inputErrors },
    change: edit,
  };

  const element = useRef<HTMLFormElement>(null);
  const revealProblem = (): void => reveal(element.current!.querySelector('.problem'));
  function run(event: Event): void {
    event.preventDefault();
    if (Object.keys(inputErrors).length > 0) return revealProblem();
    keep();
    void runs.start(machine!, sweeps);
  }
  useEffect(() => runs.fault && revealProblem(), [runs.fault]);

  return (
    <div id="lab-tab" hidden={!isShown}>
      <div class="welcome">
        <h2>How much can a threshold network store?</h2>
        <p>
          A machine with N inputs gets P random patterns with random labels. Watch the share of sets that it
          learns without an error fall as the load α = P/N passes its capacity. With a teacher to give the
          labels, watch the error on new patterns fall instead.
        </p>
      </div>
      <form ref={element} onSubmit={run} noValidate>
        <fieldset disabled={runs.running !== undefined} class="panel">
          <Notes
            form="lab"
            notes={
              strays.length > 0
                ? [`Left out of the address, as the lab has no such setting: ${mentionSome(strays)}.`]
                : []
            }
          />
          <Choices
            form="lab"
            name="machine"
            type="radio"
            choices={(Object.keys(MACHINES) as Machine[]).map((key) => [
              key,
              { title: MACHINE_TITLES[key], about: MACHINES[key].about },
            ])}
            chosen={machine ? [machine] : []}
            onChoose={chooseMachine}
            error={form.errors.machine}
          />
          {machine && (
            <Choices
              form="lab"
              name="learner"
              type="checkbox"
              choices={LEARNER_NAMES[machine].map((name) => [
                name,
                { title: name, about: ABOUT_LEARNERS[name] },
              ])}
              chosen={learners}
              onChoose={(name) =>
                form.change({
                  learner: (learners.includes(name)
                    ? learners.filter((own) => own !== name)
                    : [...learners, name]
                  ).join(),
                })
              }
              error={form.errors.learner}
            />
          )}
          <div class="fields">
            {MAIN_OPTIONS.map((name) => (
              <Field key={name} form={form} name={name} />
            ))}
          </div>
          <Fold title="More options" form={form} names={folded} fallbacks={sharedDefaults(chosen)} />
        </fieldset>
        <Problem form="lab" text={cause ? undefined : fault?.message} />
        <Runner
          title="Run"
          isReady={!machine || tunings !== undefined}
          running={runs.running && progressOf(runs.running)}
          onStop={runs.stop}
        />
      </form>
      {runs.shown && !runs.running && runs.shown.hash !== addressOf(typed) && (
        <p class="note">The settings have changed since the run below. Press Run to apply them.</p>
      )}
      {runs.shown && <Curves run={runs.shown} />}
    </div>
  );
}
