/** Checks each claim of the model on the screen. */
import type { JSX } from 'preact';
import type { Model, VerifyResult } from 'halfspace';
import { claimsSummary, VERDICTS } from '#page';
import type { Engine } from '../../engine/client.js';
import { Problem } from '../../parts/message.js';
import { Runner } from '../../parts/runner.js';
import { Outcome } from './outcome.js';
import { useJob } from './use-job.js';

const LOOKS = { confirmed: 'proven', unchecked: 'unproven', false: 'refuted' };

export function Verification({ engine, model }: { engine: Engine; model?: Model }): JSX.Element {
  const { running, result, error, start, stop } = useJob<VerifyResult>(engine, 'verify', model);

  function submit(event: Event): void {
    event.preventDefault();
    void start((onProgress) => engine.call('verify', model!, onProgress));
  }

  return (
    <form class="panel" id="verification" onSubmit={submit}>
      <h2>Are its claims true?</h2>
      <p class="aside">
        Separate code counts the training rows again and, where the model is small, proves its bound again.
      </p>
      <Runner title="Verify" isReady={!!model} running={running} onStop={stop} />
      <Problem text={error?.message} />
      {result && (
        <Outcome>
          <p class={result.verified ? 'verdict' : 'problem'}>{claimsSummary(result.claims)}</p>
          <ul class="claims">
            {result.claims.map(({ claim, verdict, reason }) => (
              <li>
                <span class={`badge ${LOOKS[verdict]}`}>{VERDICTS[verdict]}</span>{' '}
                <span>
                  {claim} {reason && <small>{reason}</small>}
                </span>
              </li>
            ))}
          </ul>
        </Outcome>
      )}
    </form>
  );
}
