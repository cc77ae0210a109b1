/** The calls that draw. The pictures are those of the report and of `lab capacity --out`. */
import type { CapacityResult } from 'halfspace/lab';
import { chartSvg, type Figure, figuresOf, loadSweepFiles, openPlotContext } from '#page';

export async function drawFigure(figure: Figure): Promise<string> {
  return figuresOf(await openPlotContext(), [figure]).markup;
}

/** In millimetres. */
const PHONE_WIDTH = 86;

/** The charts that compare some sweeps, by file name: for a wide screen or a file, and for a phone. */
export async function drawComparison(
  results: readonly CapacityResult[],
): Promise<{ name: string; wide: string; narrow: string }[]> {
  const charts = Object.entries((await loadSweepFiles()).comparisonCharts(results));
  return Promise.all(
    charts.map(async ([name, chart]) => ({
      name,
      wide: await chartSvg(chart),
      narrow: await chartSvg({ ...chart, isUntitled: true, width: PHONE_WIDTH }),
    })),
  );
}

export async function drawTables(results: readonly CapacityResult[]): Promise<Record<string, string>> {
  return (await loadSweepFiles()).sweepTables(results);
}

/** A sweep's other plots, by file name. */
export async function drawOthers(result: CapacityResult): Promise<[name: string, svg: string][]> {
  const { capacityFiles, comparisonCharts } = await loadSweepFiles();
  const shown = comparisonCharts([result]);
  return Object.entries(await capacityFiles(result)).filter(
    ([name]) => name.endsWith('.svg') && !(name in shown),
  );
}
