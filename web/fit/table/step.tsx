/** The training table: its first rows as they were read, and the ways to read it otherwise. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Survey } from '../../engine/survey.js';
import { Notes } from '../../parts/message.js';
import { Table } from '../../parts/table.js';
import type { Question } from '../question/use-question.js';
import type { Source } from '../source.js';
import { Columns } from './columns.js';
import { TableHeading } from './heading.js';

/** So many columns show at first, and each request adds as many again. */
const SHOWN = 30;

function Preview({ rowNumbers, columns }: Survey): JSX.Element {
  const lines = rowNumbers.map((number, row) => [
    number,
    ...columns.map(({ cells }) => cells?.[row] ?? <i>{cells ? 'missing' : 'not read'}</i>),
  ]);
  return (
    <Table
      title="The first rows, as they were read"
      cells={[['row', ...columns.map(({ name }) => name)], ...lines]}
      holdsWords={(at) => at > 0 && columns[at - 1].type !== 'number'}
    />
  );
}

export function TableStep({ source, question }: { source: Source; question: Question }): JSX.Element {
  const { form, reading, survey, columnFault, options, fit } = question;
  const [most, setMost] = useState(SHOWN);
  const isRead = reading.table && survey;
  return (
    <fieldset disabled={fit.course?.isRunning}>
      <div class="panel">
        <TableHeading
          file={source.file}
          form={form}
          reading={reading}
          codes={['missing', 'special', 'ordered', 'exactText']}
        >
          {isRead && (
            <>
              <p class="aside">
                These are the first rows as they were read. If they look right, go on. {source.credit}
              </p>
              <Preview
                rowNumbers={survey.rowNumbers}
                columns={survey.columns.slice(0, most).filter(({ name }) => !options.ignore?.includes(name))}
              />
            </>
          )}
          <Notes form={form.id} notes={reading.table?.notes ?? []} />
        </TableHeading>
      </div>
      {isRead && (
        <div class="panel">
          <h2>Columns</h2>
          <p class="aside">Leave out names, ids, and whatever is known only after the outcome.</p>
          <Columns
            form={form}
            views={survey.columns}
            fault={columnFault}
            most={most}
            onMore={() => setMost(2 * most)}
          />
        </div>
      )}
    </fieldset>
  );
}
