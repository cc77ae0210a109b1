/** The calls that draw. The pictures are those of the report and of `lab capacity --out`. */
import type { CapacityResult } from 'halfspace/lab';
import { chartSvg, type Figure, figuresOf, loadSweepCharts, loadSweepFiles, openPlotContext } from '#page';

export async function drawFigure(figure: Figure): Promise<string> {
  return figuresOf(await openPlotContext(), [figure]).markup;
}

/** In millimetres. */
const PHONE_WIDTH = 86;

/** The success curves of some sweeps, for a wide screen or a file, and for a phone. */
export async function drawSuccess(
  results: readonly CapacityResult[],
): Promise<{ wide: string; narrow: string }> {
  const chart = (await loadSweepCharts()).successChart(results);
  return {
    wide: await chartSvg(chart),
    narrow: await chartSvg({ ...chart, isUntitled: true, width: PHONE_WIDTH }),
  };
}

export async function drawTables(results: readonly CapacityResult[]): Promise<Record<string, string>> {
  return (await loadSweepFiles()).sweepTables(results);
}

/** A sweep's other plots, by file name. */
export async function drawOthers(result: CapacityResult): Promise<[name: string, svg: string][]> {
  const files = await (await loadSweepFiles()).capacityFiles(result);
  return Object.entries(files).filter(([name]) => name.endsWith('.svg') && name !== 'success.svg');
}
