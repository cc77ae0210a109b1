/** A chart as plain data. */

export interface Axis {
  readonly label: string;
  readonly log?: boolean;
  /** Whether the axis must reach 0. */
  readonly zero?: boolean;
  readonly domain?: readonly [number, number];
}

export interface Datum {
  readonly x: number;
  readonly y: number;
  /** The ends of an error bar. One without an upper end, `high` being infinite, runs to the frame. */
  readonly low?: number;
  readonly high?: number;
}

export interface Series {
  readonly label: string;
  /** `measured` joins its dots, `steps` holds each value until the next, and `curve` is a dashed line. */
  readonly style: 'measured' | 'dots' | 'steps' | 'curve';
  readonly points: readonly Datum[];
  /** The label of another series, whose colour this one shares. */
  readonly colourOf?: string;
}

export interface Chart {
  readonly title: string;
  readonly subtitle?: string;
  readonly x: Axis;
  readonly y: Axis;
  readonly series: readonly Series[];
}
