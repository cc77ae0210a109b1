/** What an experiment has measured so far, beside the theory. */
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { CapacityResult } from 'halfspace/lab';
import { CAPACITY_TITLE, capacityCells, counted, hasCapacity, renderTable } from '#page';
import { painter } from '../engine/client.js';
import { useAnswer } from '../parts/answer.js';
import { Copyable } from '../parts/copy.js';
import { Downloads } from '../parts/download.js';
import { Drawn } from '../parts/markup.js';
import { Notes, Problem } from '../parts/message.js';
import type { LabRun } from './use-runs.js';

/** Some of these need slow theory, so they are drawn only once they are unfolded. */
function OtherPlots({ result }: { result: CapacityResult }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const plots = useAnswer(() => (isOpen ? painter.call('drawOthers', result) : undefined), [result, isOpen]);
  const { learner } = result.settings;
  return (
    <details class="fold" onToggle={() => setOpen(true)}>
      <summary>More plots of {learner}</summary>
      <Problem text={plots.error?.message} />
      {plots.isStale && <progress aria-label="Drawing" />}
      {plots.value?.map(([name, svg]) => (
        <div class="other">
          <div class="wide" tabIndex={0}>
            <Drawn markup={svg} />
          </div>
          <Downloads files={[{ title: 'SVG', name: `${learner}-${name}`, content: () => svg }]} />
        </div>
      ))}
    </details>
  );
}

export function Curves({ run }: { run: LabRun }): JSX.Element {
  const { isRunning, commands, hash, results } = run;
  const measured = results.filter(({ points }) => points.length > 0);
  const charts = useAnswer(
    () => (measured.length > 0 ? painter.call('drawComparison', results) : undefined),
    [run],
  );
  const { settings } = results[0];
  const cells = results.flatMap((result) =>
    capacityCells(result).map((row) => [result.settings.learner, ...row]),
  );
  const missing = results.reduce((sum, result) => sum + result.missing, 0);

  const title = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (isRunning) title.current!.scrollIntoView({ block: 'start' });
    else if (document.activeElement === document.body) title.current!.focus({ preventScroll: true });
  }, [isRunning]);

  const csv = (name: string) => async () => (await painter.call('drawTables', results))[name];
  return (
    <div id="curves">
      <section class="panel">
        <h2 ref={title} tabIndex={-1}>
          {settings.teacher ? 'Generalisation and success' : 'Success'} by load{' '}
          {!isRunning && missing > 0 && (
            <span class="badge unproven">Stopped with {counted(missing, 'trial')} to go</span>
          )}
        </h2>
        <Problem text={charts.error?.message} />
        <div class="chart" aria-busy={!isRunning && charts.isStale}>
          {charts.value?.map(({ name, wide, narrow }) => (
            <div key={name}>
              <Drawn class="for-desk" markup={wide} />
              <Drawn class="for-phone" markup={narrow} />
            </div>
          ))}
          {measured.length === 0 && <p class="aside">No trial has finished{isRunning && ' yet'}.</p>}
        </div>
        {measured.length > 0 && hasCapacity(settings) && (
          <Drawn markup={renderTable([['Learner', 'Size', CAPACITY_TITLE], ...cells], [0, 1, 2]).markup} />
        )}
        <Notes form="lab" notes={results.flatMap(({ notes }) => notes)} />
        {!isRunning &&
          measured.map((result) => <OtherPlots key={`${hash} ${result.settings.learner}`} result={result} />)}
      </section>
      {!isRunning && measured.length > 0 && (
        <section class="panel">
          <h2>Take it with you</h2>
          <Downloads
            files={[
              { title: 'Curves', name: 'points.csv', content: csv('points.csv') },
              ...(hasCapacity(settings)
                ? [{ title: 'Capacities', name: 'capacity.csv', content: csv('capacity.csv') }]
                : []),
              // Until they are drawn anew, the charts are those of an earlier moment.
              ...(charts.value ?? []).map(({ name, wide }) => ({
                title: 'Plot',
                name,
                content: charts.isStale ? undefined : () => wide,
              })),
            ]}
          />
          <p>This address opens the same experiment{missing === 0 && ', which gives the same curves'}:</p>
          <Copyable what="address" text={new URL(hash, location.href).href} />
          <p>The same on the command line{missing > 0 && ', where it goes on past your Stop'}:</p>
          <Copyable what="command" text={commands.join('\n')} />
        </section>
      )}
    </div>
  );
}
