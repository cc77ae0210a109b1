/** A chart as plain data. */

export interface Axis {
  readonly label: string;
  readonly log?: boolean;
  /** Whether the axis must reach 0. */
  readonly zero?: boolean;
  readonly domain?: readonly [number, number];
  /** Whether the series may run past the domain, and are cut off there. */
  readonly crops?: boolean;
}

export interface Datum {
  readonly x: number;
  readonly y: number;
  /** The ends of an error bar. An infinite one runs to the frame. */
  readonly low?: number;
  readonly high?: number;
}

export interface Series {
  readonly label: string;
  /**
   * `measured` joins its dots, and `steps` holds each value until the next. A `line` is solid and a `curve` is
   * dashed. Where there are no dots, errors are a band. `upright` and `level` are dotted lines across the frame,
   * at the x or the y of each point.
   */
  readonly style: 'measured' | 'dots' | 'steps' | 'line' | 'curve' | 'upright' | 'level';
  readonly points: readonly Datum[];
  /**
   * The label of another series, whose colour this one shares. If none has that label, it is black, as is
   * dashed or dotted theory without one.
   */
  readonly colourOf?: string;
}

export interface Chart {
  readonly title: string;
  readonly subtitle?: string;
  /** Leaves out both. The title is still the picture's name. */
  readonly isUntitled?: boolean;
  /** Why the data are not final. It is always drawn. */
  readonly caveat?: string;
  /** Of the whole picture, in millimetres. */
  readonly width?: number;
  readonly height?: number;
  readonly x: Axis;
  readonly y: Axis;
  readonly series: readonly Series[];
  /** Finds the subscripts in the chart's words. Its one group is lowered, and the rest of a match is dropped. */
  readonly subscripts?: RegExp;
  /** A small chart under the legend, whose series have the looks of those with the same labels. */
  readonly inset?: Pick<Chart, 'x' | 'y' | 'series'>;
}

export function curve(label: string, points: Datum[], colourOf?: string): Series {
  return { label, style: 'curve', points, colourOf };
}

export function line(style: 'level' | 'upright', label: string, at: number): Series {
  return { label, style, points: [{ x: at, y: at }] };
}

/** A function at evenly spaced points, where it has a value. */
export function sampled(
  from: number,
  to: number,
  count: number,
  f: (x: number) => number | undefined,
): Datum[] {
  const xs = Array.from(
    { length: to > from ? count : Number(to === from) },
    (_, at) => from + ((to - from) * at) / (count - 1),
  );
  return xs.flatMap((x) => {
    const y = f(x);
    return y === undefined ? [] : { x, y };
  });
}
