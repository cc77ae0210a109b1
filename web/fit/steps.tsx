/** The steps from a table to a model's files. One shows at a time, the address names it, and all keep their state. */
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isLabAddress } from '../lab/address.js';
import { REVEAL } from '../parts/message.js';

const TITLES = {
  table: 'Table',
  question: 'Question',
  model: 'Model',
  check: 'Check',
  cases: 'New cases',
  download: 'Download',
};

export type StepName = keyof typeof TITLES;

export const STEPS = Object.keys(TITLES) as StepName[];

export interface Steps {
  readonly current: StepName;
  readonly go: (step: StepName) => void;
}

function addressOf(step: StepName): string {
  return `#fit/${step}`;
}

export function useSteps(): Steps {
  const [current, setCurrent] = useState<StepName>('table');
  useEffect(
    () =>
      addEventListener('hashchange', () =>
        setCurrent((old) => STEPS.find((step) => addressOf(step) === location.hash) ?? old),
      ),
    [],
  );
  return {
    current,
    go(step) {
      setCurrent(step);
      if (!isLabAddress(location.hash)) location.hash = addressOf(step);
    },
  };
}

export function StepList({ current, open }: { current: StepName; open: readonly StepName[] }): JSX.Element {
  return (
    <nav class="steps" aria-label="Steps">
      <ol>
        {STEPS.map((step) => (
          <li>
            {open.includes(step) ? (
              <a href={addressOf(step)} aria-current={step === current && 'step'}>
                {TITLES[step]}
              </a>
            ) : (
              <span>{TITLES[step]}</span>
            )}
          </li>
        ))}
      </ol>
    </nav>
  );
}

export function StepLink({ to, isNext }: { to: StepName; isNext?: boolean }): JSX.Element {
  return (
    <a href={addressOf(to)} class={isNext ? 'button main next' : undefined}>
      {isNext && 'Next: '}
      {TITLES[to]}
    </a>
  );
}

/** A bar that stays in sight at the foot of a step. */
export function Dock({ next, children }: { next: StepName; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="dock">
      {children}
      <StepLink to={next} isNext />
    </div>
  );
}

interface StepProps {
  readonly name: StepName;
  readonly steps: Steps;
  readonly children: ComponentChildren;
}

/** It takes the focus when it comes to show, and comes to show when something in it is revealed. */
export function Step({ name, steps, children }: StepProps): JSX.Element {
  const element = useRef<HTMLElement>(null);
  const isShown = steps.current === name;
  useEffect(() => element.current!.addEventListener(REVEAL, () => steps.go(name)), []);
  useLayoutEffect(() => {
    if (!isShown || isLabAddress(location.hash)) return;
    element.current!.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [isShown]);
  return (
    <section ref={element} id={`${name}-tab`} aria-label={TITLES[name]} tabIndex={-1} hidden={!isShown}>
      {children}
    </section>
  );
}
