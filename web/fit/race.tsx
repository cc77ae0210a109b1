/** The best loss and the proven bound, as they close in on each other. */
import type { JSX } from 'preact';
import { figure } from '#halfspace/model/print/layout.js';
import type { Series } from '#halfspace/plot/chart.js';
import { COLOURS } from '#halfspace/plot/marks.js';
import type { Figure } from '#halfspace/report/figure.js';
import { painter } from '../engine/client.js';
import { useAnswer } from '../parts/answer.js';
import { Drawn } from '../parts/markup.js';
import type { Course } from './use-fit.js';

/** A fit that is over in fewer seconds has no course worth showing. */
const BRIEF = 0.7;

const SIDES = [
  ['loss', 'Best so far'],
  ['lowerBound', 'Nothing can beat'],
] as const;

function unitOf({ options: { model = 'network', minRecall } }: Course): string {
  return model === 'network' ? 'loss' : minRecall === undefined ? 'mistakes' : 'false alarms';
}

function figureOf(course: Course): Figure {
  const series = SIDES.map(([key, label]): Series => ({
    label,
    style: 'steps',
    points: course.moments.flatMap((moment) =>
      moment[key] === undefined ? [] : { x: moment.seconds, y: moment[key] },
    ),
  }));
  return { title: 'Loss and bound over time', x: { label: 'seconds' }, y: { label: unitOf(course) }, series };
}

export function Race({ course }: { course: Course }): JSX.Element | null {
  const last = course.moments.at(-1);
  const isWorthIt =
    last !== undefined && last.seconds > BRIEF && course.moments.length > (course.isRunning ? 0 : 2);
  const picture = useAnswer(
    () => (isWorthIt ? painter.call('drawFigure', figureOf(course)) : undefined),
    [course.moments],
  );
  if (!isWorthIt) return null;
  return (
    <section class="panel race" aria-label="The course of the fit">
      <dl>
        {SIDES.map(([key, label], at) => (
          <div style={{ borderColor: COLOURS[at] }}>
            <dt>{label}</dt>
            <dd>
              {last[key] === undefined ? (
                <small>The bound comes last.</small>
              ) : (
                <>
                  <b>{figure(last[key], at ? Math.floor : Math.round)}</b> {unitOf(course)}
                </>
              )}
            </dd>
          </div>
        ))}
      </dl>
      <Drawn markup={picture.value ?? ''} />
    </section>
  );
}
