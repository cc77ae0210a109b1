/** The Fit tab: it takes files, and gives each training table a workspace of its own. */
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { startsModel } from '#page';
import { describeFailure, painter } from '../engine/client.js';
import { isLabAddress } from '../lab/address.js';
import { FileButton } from '../parts/file-button.js';
import { Problem, reveal } from '../parts/message.js';
import type { Files, Source } from './source.js';
import { useSteps } from './steps.js';
import { Workspace } from './workspace.js';

/** So many bytes tell a model from a table. */
const START = 1000;

async function sample(): Promise<Source> {
  const { default: text } = await import('../../node_modules/@observablehq/sample-datasets/penguins.csv?raw');
  return {
    file: new File([text], 'penguins.csv'),
    start: { typed: { target: 'sex' } },
    credit: 'Measured by Kristen Gorman and the Palmer Station LTER.',
  };
}

/** Whether files are being held over the page. One that is dropped anywhere must not make the browser leave. */
function useDrop(onDrop: (files: FileList) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(event.type === 'dragover');
      if (event.type === 'drop') onDrop(event.dataTransfer.files);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  });
  return isOver;
}

function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <h2>From past cases to a card that you can add up by hand</h2>
      <p>
        halfspace chooses the columns, the bands and the points, and says what it can prove. You can then edit
        the card, choose its cutoff, test it on other cases, and download it.
      </p>
    </div>
  );
}

export function FitTab({ isShown }: { isShown: boolean }): JSX.Element {
  const [files, setFiles] = useState<Files>({});
  const [error, setError] = useState<string>();
  useEffect(() => void (error && reveal(document.querySelector('#fit-tab > .problem'))), [error]);
  const steps = useSteps();
  // Once there is a model, a table that is dropped on it must not cost the user that model.
  const [takesSecond, setTakesSecond] = useState(false);

  function give(changes: Files): void {
    setError(undefined);
    setFiles((old) => ({ ...old, ...changes }));
    const step = changes.source ? 'table' : changes.saved ? 'model' : changes.second && 'cases';
    if (step) steps.go(step);
  }

  const refuse = (failure: unknown): void => setError(describeFailure(failure).message);

  /** A file that is no model leaves the present one as it is. */
  const takeModel = (file: File): Promise<void> =>
    painter.call('openModel', file).then((saved) => give({ saved }), refuse);

  async function take(file: File, isSecond?: boolean): Promise<void> {
    // Reading it as a table says what is wrong with a file that cannot be read.
    const start = await file.slice(0, START).text().catch(String);
    if (startsModel(start)) return takeModel(file);
    give(isSecond ? { second: file } : { source: { file } });
  }

  const isOver = useDrop((dropped) => {
    if (isLabAddress(location.hash)) location.hash = 'fit';
    if (dropped.length > 1) setError(`These are ${dropped.length} files. Drop one at a time.`);
    else if (dropped.length === 1) void take(dropped[0], takesSecond);
  });

  const takeSample = (): Promise<void> =>
    sample().then((source) => give({ source, saved: undefined, second: undefined }), refuse);
  const hasBegun = files.source !== undefined || files.saved !== undefined;
  const chooser = (
    <div class={files.source ? 'drop small' : 'drop'}>
      <p>
        <b>
          Drop {files.source ? 'another file' : files.saved ? 'the model’s training table' : 'a table'} here
        </b>
        <small>
          CSV, Excel, Parquet, JSON or ARFF, with a row for each case and a column for its outcome
        </small>
      </p>
      <div class="row">
        <FileButton title="Choose a table" isMain={!files.source} onChoose={take} />
        <FileButton title="Open a saved model" onChoose={takeModel} />
        <button type="button" onClick={takeSample}>
          Take the sample
        </button>
      </div>
    </div>
  );

  return (
    <div id="fit-tab" class={isOver ? 'over' : ''} hidden={!isShown}>
      {!hasBegun && <Welcome />}
      <Problem text={error} />
      {hasBegun ? (
        <Workspace
          key={files.source}
          files={files}
          give={give}
          steps={steps}
          chooser={chooser}
          onModelShown={setTakesSecond}
        />
      ) : (
        chooser
      )}
    </div>
  );
}
