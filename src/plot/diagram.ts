/** Draws a layered network: inputs at the bottom, and the output at the top. */
import { COLOURS } from './marks.js';
import { serialise, openPlotContext } from './svg.js';

/** A network whose inputs fall into groups, each wired to its own hidden units. All of those feed one output. */
export interface Diagram {
  readonly title: string;
  readonly isUntitled?: boolean;
  readonly groups: number;
  /** In each group. */
  readonly inputs: number;
  readonly hidden: number;
  /** Which weights are learned: 0 for those into the hidden units, 1 for those out of them. The others are fixed. */
  readonly learned: 0 | 1;
  /** From the bottom up: the inputs, the first weights, the hidden units, the second weights and the output. */
  readonly labels: readonly [string, string, string, string, string];
}

export async function diagramSvg({
  title,
  isUntitled,
  groups,
  inputs,
  hidden,
  learned,
  labels,
}: Diagram): Promise<string> {
  const context = await openPlotContext();
  const { plot, document } = context;
  const span = Math.max(inputs, hidden) + 0.6;
  const row = (group: number, count: number, y: number): { x: number; y: number }[] =>
    Array.from({ length: count }, (_, at) => ({ x: (group + 0.5) * span + at - (count - 1) / 2, y }));
  const output = { x: (groups * span) / 2, y: 2 };
  const fields = Array.from({ length: groups }, (_, group) => [row(group, inputs, 0), row(group, hidden, 1)]);
  const layers = [
    fields.flatMap(([below, above]) => below.flatMap((from) => above.map((to) => ({ from, to })))),
    fields.flatMap(([, above]) => above.map((from) => ({ from, to: output }))),
  ];
  const colourOf = (layer: number): string => (layer === learned ? COLOURS[0] : '#777');
  const svg = plot.plot({
    document,
    width: 860,
    height: isUntitled ? 280 : 320,
    marginTop: isUntitled ? 20 : 60,
    marginBottom: 30,
    marginRight: 290,
    marginLeft: 12,
    axis: null,
    x: { domain: [0, groups * span] },
    marks: [
      plot.text(isUntitled ? [] : [title], {
        frameAnchor: 'top-left',
        dy: -50,
        fontSize: 14,
        fontWeight: 'bold',
      }),
      layers.map((links, layer) =>
        plot.link(
          links.map(({ from, to }) => ({ x1: from.x, y1: from.y, x2: to.x, y2: to.y })),
          {
            x1: 'x1',
            y1: 'y1',
            x2: 'x2',
            y2: 'y2',
            stroke: colourOf(layer),
            strokeWidth: layer === learned ? 2 : 1,
          },
        ),
      ),
      plot.dot([...fields.flat(2), output], {
        x: 'x',
        y: 'y',
        r: 9,
        stroke: 'black',
        fill: ({ y }: { y: number }) => (y === 0 ? 'white' : '#ddd'),
      }),
      labels.map((label, at) =>
        plot.text([label], {
          frameAnchor: 'right',
          textAnchor: 'start',
          dx: 12,
          y: at / 2,
          text: () => label,
          fontSize: 13,
          fill: at % 2 ? colourOf(at >> 1) : 'black',
        }),
      ),
    ],
  });
  return serialise(context, svg, title);
}
