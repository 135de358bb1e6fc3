import { drawLineChart } from '../../src/discord/images/line-chart.js';
import { INK, type Point, Sheet } from '../../src/discord/images/sheet.js';

export interface LeadPicture {
  leads: number[];
  captions: { title: string; above: string; below: string };
}

export function draw({ leads, captions }: LeadPicture): Sheet {
  const sheet = new Sheet(800, 480);
  sheet.text(captions.title, [32, 40], { size: 28, bold: true });
  sheet.text(`↑ ${captions.above}`, [760, 40], { size: 22, colour: INK.green, align: 'right' });
  sheet.text(`↓ ${captions.below}`, [760, 452], { size: 22, colour: INK.red, align: 'right' });
  const points = [0, ...leads].map((lead, round): Point => [round, lead]);
  drawLineChart(sheet, { x: 16, y: 84, width: 744, height: 344 }, points, [-1, 1], (lead) => `${Math.abs(lead)}`);
  return sheet;
}
