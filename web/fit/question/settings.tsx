/** What to predict, with which kind of model, and to what end. */
import type { JSX } from 'preact';
import { counted, DEFAULTS, listed } from '#page';
import type { TargetView } from '../../engine/survey.js';
import { Choices, type Choice } from '../../form/choices.js';
import { Field, Fold, type Form } from '../../form/field.js';
import { listIn, listText } from '../../form/typed.js';
import { KINDS, type Kind } from './choice.js';
import type { Question } from './use-question.js';

const MOST_LABELS = 6;

const CHECKLIST_ITEMS = {
  help: 'Each further one makes the search much longer.',
  fallback: DEFAULTS.checklistItems,
};

function describe({ task, labels, counts }: TargetView): string {
  if (task === 'regression') return 'A number.';
  const each = labels.slice(0, MOST_LABELS).map((label, at) => `${label} (${counted(counts[at], 'row')})`);
  const more = labels.length > MOST_LABELS ? [`${labels.length - MOST_LABELS} more`] : [];
  return `${counted(labels.length, 'label')}: ${listed([...each, ...more], 'and')}.`;
}

/** A new target sheds what was said of the old one, and is no longer left out. */
function retargeting(form: Form): Form {
  const ignored = listIn(form.declarations, form.typed, 'ignore');
  return {
    ...form,
    change: ({ target }) =>
      form.change({
        target,
        positive: '',
        task: '',
        ignore: listText(ignored.filter((name) => name !== target)),
      }),
  };
}

export function Outcome({ question: { form, target } }: { question: Question }): JSX.Element {
  const { typed } = form;
  const labels =
    target?.task === 'binary' ? target.labels.map(String) : typed.positive ? [typed.positive] : [];
  return (
    <div class="fields broad">
      <Field
        form={retargeting(form)}
        name="target"
        fallback={typed.target}
        help={target ? describe(target) : ''}
      />
      {labels.length > 0 && (
        <Field
          form={{ ...form, change: (changes) => form.change({ ...changes, target: typed.target }) }}
          name="positive"
          choices={labels.toSorted()}
          fallback={target && labels.at(-1)}
        />
      )}
    </div>
  );
}

export function Settings({ question }: { question: Question }): JSX.Element {
  const { form, offer, setting, target, choose } = question;
  const { errors } = form;
  const suits = ([, { tasks }]: (typeof offer.goals)[number]): boolean =>
    !target || !tasks || tasks.includes(target.task);
  return (
    <>
      <Choices
        form={form.id}
        name="model"
        type="radio"
        choices={Object.entries(KINDS) as [Kind, Choice][]}
        chosen={[setting.kind]}
        onChoose={(kind) => choose({ kind })}
        error={errors.model}
      />
      <Choices
        form={form.id}
        name="classWeight"
        type="radio"
        choices={offer.goals.filter(suits)}
        chosen={[offer.goal]}
        onChoose={(goal) => choose({ goal })}
        error={errors.classWeight ?? errors.method}
      />
      <div class="fields">
        {offer.sizes.map((name) => (
          <Field
            key={name}
            form={form}
            name={name}
            {...(name === 'fanIn'
              ? { fallback: DEFAULTS.fanIn }
              : setting.kind === 'checklist' && CHECKLIST_ITEMS)}
          />
        ))}
        {Object.entries(offer.asks).map(([name, fallback]) => (
          <Field key={name} form={form} name={name} fallback={fallback} />
        ))}
      </div>
      <Fold title="More options" form={form} names={offer.more} />
    </>
  );
}
