import type { State } from './checkpoint.js';
import { stopOf, type Run } from './run.js';

/** The answer to a question, from the run's checkpoint if that has it. An answer that a stop may have cut short is not kept. */
export async function remember<Answer>(
  run: Run,
  question: unknown,
  find: () => Promise<Answer>,
): Promise<Answer> {
  const entry = run.checkpoint?.open<State & { answer: Answer }>(question);
  if (entry?.saved) return entry.saved.answer;
  const answer = await find();
  if (entry && !stopOf(run)) entry.save({ answer, work: 0 });
  return answer;
}
