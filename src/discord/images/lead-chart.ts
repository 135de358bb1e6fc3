import { drawLineChart } from './line-chart.js';
import type { LeadPicture } from './picture.js';
import { INK, type Point, Sheet } from './sheet.js';

export function drawLead({ leads, captions }: LeadPicture): Sheet {
  const sheet = new Sheet(800, 480);
  sheet.text(captions.title, [32, 40], { size: 28, bold: true });
  sheet.text(`↑ ${captions.above}`, [760, 40], { size: 22, colour: INK.green, align: 'right' });
  sheet.text(`↓ ${captions.below}`, [760, 452], { size: 22, colour: INK.red, align: 'right' });
  const points = [0, ...leads].map((lead, round): Point => [round, lead]);
  drawLineChart(sheet, { x: 16, y: 84, width: 744, height: 344 }, points, [-1, 1], (lead) => `${Math.abs(lead)}`);
  return sheet;
}
