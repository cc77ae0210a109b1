/** The model's files, and the command that makes the same fit. */
import type { JSX } from 'preact';
import { saveModel, show } from 'halfspace';
import { EXPORTERS, LANGUAGES } from '#page';
import type { Report } from '../engine/using.js';
import { commandLine } from '../form/typed.js';
import type { Answer } from '../parts/answer.js';
import { Copyable } from '../parts/copy.js';
import { type Download, Downloads } from '../parts/download.js';
import { Problem } from '../parts/message.js';
import { Title, Unfinished } from './model/standing.js';
import type { Draft } from './model/use-draft.js';
import type { Fitted } from './question/use-fit.js';
import type { Session } from './session.js';
import type { Source } from './source.js';
import { DECLARATIONS } from './use-form.js';

function Command({
  fitted,
  source,
  isEdited,
}: {
  fitted: Fitted;
  source: Source;
  isEdited: boolean;
}): JSX.Element {
  const { file, credit } = source;
  const path = file.name.replace(/^-/, './-');
  // The command must replace neither the table nor the download of an edited model.
  const out = (isEdited ? ['unedited.json', 'fitted.json'] : ['model.json', 'fitted.json']).find(
    (name) => name !== path,
  );
  return (
    <div class="panel" id="command">
      <h2>The same fit on the command line</h2>
      <p class="aside">
        This gives the model{isEdited && ' before your edits'}
        {fitted.stopped === 'interrupt' && ', though it goes on past your Stop'}
        {fitted.stopped === 'time-limit' && ', though the time limit may end it at another'}.
      </p>
      <Copyable
        what="command"
        text={`${commandLine(['fit', path], DECLARATIONS, fitted.typed)} --out ${out}`}
      />
      {credit && <Downloads files={[{ title: 'Sample', name: file.name, content: () => file.text() }]} />}
    </div>
  );
}

interface DownloadProps {
  readonly session: Session;
  readonly draft: Draft;
  readonly report: Answer<Report>;
}

export function DownloadStep({ session, draft, report }: DownloadProps): JSX.Element | null {
  const { engine, fitted, table, files } = session;
  const { model } = draft;
  if (!draft.shown) return null;
  const html = report.value?.html;
  const forPeople: Download[] = [
    ...(table ? [{ title: 'Report', name: 'report.html', content: html ? () => html : undefined }] : []),
    { title: 'Text', name: 'model.txt', content: model && (() => `${show(model, { all: true })}\n`) },
  ];
  const forPrograms = LANGUAGES.map((to) => ({
    title: EXPORTERS[to].title,
    name: `model.${EXPORTERS[to].extension}`,
    content: model && (() => engine.call('exportModel', model, { to })),
  }));
  return (
    <>
      <div class="panel" id="files">
        <h2>
          <Title draft={draft} />
        </h2>
        <p class="aside">
          Every file holds the model as you see it. The page stores nothing, so save it now.
        </p>
        <Unfinished draft={draft} />
        <h3>To open here again</h3>
        <Downloads
          files={[{ title: 'Model', name: 'model.json', content: model && (() => saveModel(model)) }]}
        />
        <h3>To read and print</h3>
        <Downloads files={forPeople} />
        <Problem form="check" text={report.error?.message} />
        {report.isStale && <progress aria-label="Drawing the report" />}
        <h3>To run without halfspace</h3>
        <Downloads files={forPrograms} />
      </div>
      {fitted && <Command fitted={fitted} source={files.source!} isEdited={!model || !!draft.shown.cost} />}
    </>
  );
}
