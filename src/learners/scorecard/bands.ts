/** From a card's bands to its rules, so that the printed bands read back as the very same rules. */
import { binValues } from '../../core/numeric/chunks.js';
import type { Column } from '../../data/column.js';
import { gather } from '../../data/columns/levels.js';
import { statesOf, type Level, type NumberSpec } from '../../data/columns/spec.js';
import {
  add,
  areEqual,
  describeCard,
  type Block,
  type Card,
  type Points,
  type Rules,
} from '../../model/bands.js';
import type { Condition, Model, Rule } from '../../model/schema.js';
import { numberSpecs, tidy, type Numbers } from '../../model/unit.js';

function levelRule(column: string, level: Level, weights: number[]): Rule {
  const conditions: Condition[] = [{ column, level, negated: false, join: 'and' }];
  return { conditions, terms: [], threshold: 0, firesOnBlank: false, weights };
}

/** A rule for each step between bands, and one for each missing value or special code that is in none of them. */
function numberRules({ column, bands }: Block, spec: NumberSpec, zeros: Points): Rules {
  const ranges = bands.filter(({ from }) => from !== undefined);
  const listed = (level: Level): Points | undefined =>
    bands.find(({ levels }) => levels.includes(level))?.points;
  const { median } = spec;
  const states = statesOf(spec)
    .slice(1)
    .filter((level) => median === undefined || listed(level));
  const pointsOf = (level: Level): Points => listed(level) ?? zeros;
  // The band whose steps a row without a number takes: that of the median, or the one that all such rows share.
  const joined =
    median === undefined
      ? Math.max(
          ranges.findIndex(({ points }) => states.every((level) => areEqual(pointsOf(level), points))),
          0,
        )
      : ranges.findLastIndex(({ from }) => from! <= median);
  const steps = ranges.slice(1).map(({ from, points }, at) => ({
    conditions: [],
    terms: [{ column, coefficient: 1 }],
    threshold: from!,
    firesOnBlank: at < joined,
    weights: add(points, ranges[at].points, -1),
  }));
  const own = states.map((level) =>
    levelRule(column, level, add(pointsOf(level), ranges[joined].points, -1)),
  );
  return { intercept: [...ranges[0].points], rules: [...steps, ...own] };
}

function categoryRules({ column, bands }: Block, zeros: Points): Rules {
  const rest = bands.find(({ isRest }) => isRest)?.points ?? zeros;
  const rules = bands.flatMap(({ levels, points }) =>
    levels.map((level) => levelRule(column, level, add(points, rest, -1))),
  );
  return { intercept: [...rest], rules };
}

/** The rules that give a card's totals. */
export function cardRules({ start, blocks, pairs }: Card, numbers: Numbers): Rules {
  const zeros = start.map(() => 0);
  const parts = blocks.map((block) => {
    const spec = numbers.get(block.column);
    return spec ? numberRules(block, spec, zeros) : categoryRules(block, zeros);
  });
  const rules = parts.flatMap((part) => part.rules).filter(({ weights }) => weights.some(Boolean));
  return {
    intercept: parts.reduce((sum, { intercept }) => add(sum, intercept), [...start]),
    rules: [...rules.map((rule) => tidy(rule, numbers)), ...pairs],
  };
}

/** Each row's index among a block's bands. */
export function bandIndexes({ bands }: Block, column: Column): Int32Array {
  const holding = (level: Level): number => bands.findIndex(({ levels }) => levels.includes(level));
  if (column.type === 'category') {
    const indexes = column.levels.map((level) =>
      holding(level) < 0 ? bands.findIndex(({ isRest }) => isRest) : holding(level),
    );
    return gather(new Int32Array(column.codes.length), Int32Array.from(indexes), column.codes);
  }
  const { values, states, spec } = column;
  const levels = statesOf(spec!).map(holding);
  // The bands of numbers come first, and the lowest has no edge.
  const indexes = binValues(
    values,
    bands.slice(1).flatMap(({ from }) => from ?? []),
    -1,
  );
  for (let row = 0; row < indexes.length; row++)
    if (indexes[row] < 0) indexes[row] = levels.at(states?.[row] ?? -1)!;
  return indexes;
}

/** The card with the points of its bands changed. */
export function mapPoints(card: Card, change: (points: Points) => Points): Card {
  const blocks = card.blocks.map(({ column, bands }) => ({
    column,
    bands: bands.map((band) => ({ ...band, points: change(band.points) })),
  }));
  return { ...card, blocks };
}

/** The rules of a card in the one form that its text reads back as, even where bands have come to share their points. */
export function canonicalRules(card: Card, model: Pick<Model, 'columns' | 'reading'>): Rules {
  const numbers = numberSpecs(model);
  return cardRules(describeCard({ ...model, ...cardRules(card, numbers) }), numbers);
}
