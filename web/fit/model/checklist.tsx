/** A checklist whose items can be ticked for a case. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Model } from 'halfspace';
import { cardLines, countsCells, ITEM_MARK } from '#page';
import { Table } from '../../parts/table.js';
import { Answer } from './tally.js';

type Counting = Extract<Model['output'], { type: 'count' }>;

export function Checklist({ model, output }: { model: Model; output: Counting }): JSX.Element {
  const [ticked, setTicked] = useState<number[]>();
  const toggle = (line: number): void =>
    setTicked((old = []) => (old.includes(line) ? old.filter((own) => own !== line) : [...old, line]));
  return (
    <div class="model measured">
      <div class="card">
        {cardLines(model, output).map((line, at) =>
          line.startsWith(ITEM_MARK) ? (
            <label>
              <input type="checkbox" checked={!!ticked?.includes(at)} onChange={() => toggle(at)} />
              {line.slice(ITEM_MARK.length)}
            </label>
          ) : (
            <p class={at === 0 ? 'lead' : ''}>{line}</p>
          ),
        )}
      </div>
      {ticked && (
        <p class="verdict stats" role="status">
          <Answer model={model} scores={[ticked.length]} />
        </p>
      )}
      <Table title="Risks" cells={countsCells(model, output, false)} holdsWords={() => false} />
    </div>
  );
}
