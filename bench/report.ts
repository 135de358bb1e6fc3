import { sum } from '../src/game/lists.js';

export const mean = (values: readonly number[]): number => sum(values) / values.length;

export const percentile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;

export const median = (values: readonly number[]): number => percentile(values, 0.5);

/** "mean ± standard error" */
export function withError(values: readonly number[], digits = 0): string {
  const centre = mean(values);
  const variance = sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
  return `${centre.toFixed(digits)} ± ${Math.sqrt(variance / values.length).toFixed(digits)}`;
}

export const ratio = (value: number, base: number): string => (value / base).toFixed(2);

/** Prints a Markdown table, whose first row is its header. */
export function printTable(title: string, [header = [], ...rows]: (string | number)[][]): void {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n### ${title}\n\n${lines.join('\n')}`);
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
