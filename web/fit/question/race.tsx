/** The best loss and the proven bound, as they close in on each other. */
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { COLOURS, figure, type Figure, type Series } from '#page';
import { painter } from '../../engine/client.js';
import { useAnswer } from '../../parts/answer.js';
import { Drawn } from '../../parts/markup.js';
import type { Course, Moment } from './use-fit.js';

/** A fit that is over in fewer seconds has no course worth showing. */
const BRIEF = 0.7;

/** In pixels. */
const WIDTH = { most: 640, margins: 50 };

function countsMistakes({ options: { model } }: Course): boolean {
  return model === 'rule' || model === 'checklist';
}

/** A network that is grown ends above its least loss, since it is then distilled to predict new rows. */
function sidesOf(course: Course): ['loss' | 'lowerBound', string][] {
  const { model, gap } = course.options;
  const isSearch = countsMistakes(course) || model === 'scorecard' || gap !== undefined;
  return [
    ['loss', isSearch ? 'Best so far' : 'On the training rows'],
    ['lowerBound', 'Proven bound'],
  ];
}

function unitOf(course: Course): string {
  const { minRecall, missCost, weight, classWeight } = course.options;
  if (!countsMistakes(course)) return 'loss';
  return `${weight || classWeight || missCost ? 'weighted ' : ''}${minRecall === undefined ? 'mistakes' : 'false alarms'}`;
}

function figureOf(course: Course): Figure {
  const series = sidesOf(course).flatMap(([key, label]): Series[] => {
    const points = course.moments.flatMap(({ seconds: x, [key]: y }) => (y === undefined ? [] : { x, y }));
    return [
      { label, style: 'steps', points },
      { label, style: 'dots', points: points.slice(-1), colourOf: label },
    ];
  });
  const width = Math.min(WIDTH.most, innerWidth - WIDTH.margins);
  return { title: 'Loss and bound', x: { label: 'seconds' }, y: { label: unitOf(course) }, series, width };
}

/** Why the bound says nothing yet. */
function excuseOf(course: Course, { lowerBound }: Moment): string | undefined {
  if (lowerBound === undefined) return 'It is proven once the model is complete.';
  if (course.isRunning && lowerBound === 0 && countsMistakes(course))
    return 'It rises once every set of features has been opened, or near the time limit.';
}

export function Race({ course }: { course: Course }): JSX.Element | null {
  const last = course.moments.at(-1);
  // The search for an alternative tells its own loss and bound, which do not hold for the model.
  const isWorthIt =
    !course.options.alternatives &&
    last !== undefined &&
    last.seconds > BRIEF &&
    course.moments.length > (course.isRunning ? 0 : 2);
  const picture = useAnswer(
    () => (isWorthIt ? painter.call('drawFigure', figureOf(course)) : undefined),
    [course.moments],
  );
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (course.isRunning) section.current?.scrollIntoView({ block: 'nearest' });
  }, [isWorthIt]);
  if (!isWorthIt) return null;
  return (
    <section ref={section} class="panel race" aria-label="The course of the fit">
      <dl>
        {sidesOf(course).map(([key, label], at) => (
          <div style={{ borderColor: COLOURS[at] }}>
            <dt>{label}</dt>
            <dd>
              {last[key] !== undefined && (
                <>
                  <b>{figure(last[key], at ? Math.floor : Math.round)}</b> {unitOf(course)}
                </>
              )}
              {key === 'lowerBound' && <small>{excuseOf(course, last)}</small>}
            </dd>
          </div>
        ))}
      </dl>
      <Drawn markup={picture.value ?? ''} />
    </section>
  );
}
