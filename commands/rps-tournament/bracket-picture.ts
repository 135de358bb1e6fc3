import { drawable, INK, type Label, type Point, Sheet } from '../../src/discord/images/sheet.js';
import { sum } from '../../src/game/lists.js';

export interface Box {
  lines: { label: Label; seed?: number; score?: string; isWinner?: boolean; isOut?: boolean }[];
  isLive: boolean;
}

export interface BracketPicture {
  bands: { title?: string; columns: { title: string; boxes: Box[] }[] }[];
}

const BOX = { width: 176, height: 44 };
const PITCH = { x: 200, y: 52 };
const MARGIN = 20;
const HEADING = 32;
/** Small brackets are drawn at double size to stay sharp, and large ones no bigger than this many pixels. */
const PIXEL_BUDGET = 4_000_000;

type Band = BracketPicture['bands'][number];

const rowsHeight = ({ columns }: Band): number => Math.max(...columns.map(({ boxes }) => boxes.length)) * PITCH.y;
const headingHeight = ({ title }: Band): number => (title ? 2 * HEADING : HEADING);

function drawBox(sheet: Sheet, { lines, isLive }: Box, [x, middle]: Point): void {
  const y = middle - BOX.height / 2;
  if (isLive) sheet.box({ x: x - 2, y: y - 2, width: BOX.width + 4, height: BOX.height + 4 }, INK.blue, 8);
  sheet.box({ x, y, ...BOX }, INK.panel);
  for (const [index, { label, seed, score, isWinner, isOut }] of lines.entries()) {
    const lineY = y + 12 + index * 20;
    const style = { size: 14, bold: isWinner, colour: isWinner ? INK.green : isOut ? INK.faint : INK.text };
    if (seed) sheet.text(`${seed}`, [x + 24, lineY], { size: 10, colour: INK.faint, align: 'right' });
    sheet.text(drawable(label), [x + 30, lineY], { ...style, width: BOX.width - 58 });
    if (score) sheet.text(score, [x + BOX.width - 8, lineY], { ...style, align: 'right' });
  }
}

function drawBand(sheet: Sheet, band: Band, top: number): void {
  const rowsTop = top + headingHeight(band);
  const middleOf = (index: number, count: number): number => rowsTop + ((index + 0.5) / count) * rowsHeight(band);
  if (band.title) sheet.text(band.title, [MARGIN, top + HEADING / 2], { size: 20, bold: true });
  for (const [column, { title, boxes }] of band.columns.entries()) {
    const x = MARGIN + column * PITCH.x;
    const next = band.columns[column + 1]?.boxes.length;
    sheet.text(title, [x, rowsTop - HEADING / 2], { size: 14, colour: INK.faint });
    for (const [index, box] of boxes.entries()) {
      const y = middleOf(index, boxes.length);
      if (next) {
        const [bend, nextY] = [
          x + (BOX.width + PITCH.x) / 2,
          middleOf(Math.floor((index * next) / boxes.length), next),
        ];
        sheet.line(
          [
            [x + BOX.width, y],
            [bend, y],
            [bend, nextY],
            [x + PITCH.x, nextY],
          ],
          INK.line,
          1.5,
        );
      }
      drawBox(sheet, box, [x, y]);
    }
  }
}

export function draw({ bands }: BracketPicture): Sheet {
  const heights = bands.map((band) => headingHeight(band) + rowsHeight(band) + MARGIN / 2);
  const width = 2 * MARGIN + (Math.max(...bands.map(({ columns }) => columns.length)) - 1) * PITCH.x + BOX.width;
  const height = MARGIN + sum(heights);
  const sheet = new Sheet(width, height, Math.max(0.8, Math.min(2, Math.sqrt(PIXEL_BUDGET / (width * height)))));
  for (const [index, band] of bands.entries()) drawBand(sheet, band, MARGIN / 2 + sum(heights.slice(0, index)));
  return sheet;
}
