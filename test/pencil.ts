/** Follows a printed model as a reader would, from its text alone. It knows only plain names and levels. */

const NUMBER = '-?[\\d.]+(?:e[-+]\\d+)?';

function levelHolds(row, column, negated, level) {
  return ((row[column] ?? 'blank') === level) !== Boolean(negated);
}

/** A comparison with a blank is false, as NaN makes it. */
function clauseHolds(clause, row) {
  const code = clause
    .replace(/(\w+) is (not )?(\w+)/g, (_, ...[column, not, level]) =>
      String(levelHolds(row, column, not, level)),
    )
    .replace(/\[(\w+)\]/g, (_, truth) => (truth === 'true' ? '1' : '0'))
    .replace(/\b[a-z]\w*/g, (word) => {
      const words = { and: '&&', or: '||', always: 'true', never: 'false', true: 'true', false: 'false' };
      return words[word] ?? `(${row[word] ?? NaN})`;
    });
  return new Function(`return ${code}`)();
}

/** Whether a printed rule holds on a row. What follows the comma has the last word. */
export function holds(rule, row) {
  const [, main, join, tail] =
    /^(?:(.*?)(?:, (and|or) |$))??((?:\w+(?:, | or | and ))*\w+ (?:is|are) (?:not )?blank)?$/.exec(rule);
  if (!tail) return clauseHolds(main, row);
  const names = tail.replace(/ (is|are) .*/, '').split(/, | or | and /);
  const isMet = names.some((name) => row[name] == null) !== tail.includes('not blank');
  if (!main) return isMet;
  return join === 'or' ? isMet || clauseHolds(main, row) : isMet && clauseHolds(main, row);
}

/** The label that a printed rule or checklist gives a row. */
export function labelByHand(text, row) {
  const always = /Always predict (\S+)\./.exec(text);
  if (always) return always[1];
  const [, names = '', onBlank] = /Whenever (.*) is blank, predict (\S+)\./.exec(text) ?? [];
  if (names && names.split(/, | or /).some((name) => row[name] == null)) return onBlank;
  const [, positive, rule] = /Predict (\S+) if (.*)/.exec(text);
  const [, needed] = /^at least (\d+) of these/.exec(rule) ?? [];
  const ticks = [...text.matchAll(/\[ \] (.*)/g)].filter(([, item]) => holds(item, row)).length;
  return (needed ? ticks >= needed : holds(rule, row)) ? positive : /Otherwise predict (\S+)\./.exec(text)[1];
}

/** The totals of points that a printed network gives a row. */
export function totalsByHand(text, row) {
  const line = new RegExp(`^((?: +\\+?${NUMBER})+) +[<>]?\\d+% +(?:(yes|no)  )?(.*)$`);
  const totals = [];
  for (const [, points, ifBlank, rule] of text
    .split('\n\n')[1]
    .split('\n')
    .slice(1)
    .map((text) => line.exec(text))) {
    const numbers = rule.replace(/\w+ is (not )?(?!blank)\w+/g, '').match(/\b[a-z]\w*/g) ?? [];
    const hasBlank = ifBlank && numbers.some((name) => row[name] === null);
    const counts = hasBlank ? ifBlank === 'yes' : holds(rule, row);
    points
      .trim()
      .split(/ +/)
      .forEach((weight, at) => (totals[at] = (totals[at] ?? 0) + (counts ? +weight : 0)));
  }
  return totals;
}
