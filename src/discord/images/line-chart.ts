import { range } from '../../game/lists.js';
import { type Area, INK, type Point, type Sheet } from './sheet.js';

const AXIS_WIDTH = 64;
const AXIS_HEIGHT = 30;

/** Round numbers that cover `low` to `high` in about four steps. */
function ticks(low: number, high: number): number[] {
  const rough = Math.max(1, (high - low) / 4);
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= rough) ?? 10);
  return range(Math.floor(low / step), Math.ceil(high / step) + 1).map((index) => index * step);
}

/** `points` start at an x of 0. The vertical axis also covers `alsoShow`. */
export function drawLineChart(
  sheet: Sheet,
  area: Area,
  points: readonly Point[],
  alsoShow: number[],
  label: (value: number) => string,
): void {
  const values = [...points.map(([, y]) => y), ...alsoShow];
  const levels = ticks(Math.min(...values), Math.max(...values));
  const [low = 0, high = 1, last = [1, 0]] = [levels[0], levels.at(-1), points.at(-1)];
  const place = ([x, y]: Point): Point => [
    area.x + AXIS_WIDTH + (x / last[0]) * (area.width - AXIS_WIDTH),
    area.y + ((high - y) / (high - low)) * (area.height - AXIS_HEIGHT),
  ];
  const axis = { size: 20, colour: INK.faint };
  for (const level of levels) {
    const [x, y] = place([0, level]);
    sheet.line([[x, y], place([last[0], level])], level === 0 ? INK.faint : INK.panel, 2);
    sheet.text(label(level), [x - 12, y], { ...axis, align: 'right' });
  }
  for (const x of ticks(0, last[0]).filter((tick) => tick <= last[0])) {
    sheet.text(`${x}`, [place([x, low])[0], area.y + area.height - 8], { ...axis, align: 'center' });
  }
  sheet.line(points.map(place), INK.blue, 4);
  for (const [x, y] of (points.length <= 12 ? points : [last]).map(place)) {
    sheet.box({ x: x - 6, y: y - 6, width: 12, height: 12 }, INK.blue);
  }
}
