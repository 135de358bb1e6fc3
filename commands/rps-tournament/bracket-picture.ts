/** Two columns, sized for a phone. `knockout.ts` decides what goes in them. */

import { drawable, INK, type Label, PHONE, type Point, Sheet } from '../../src/discord/images/sheet.js';
import { sum } from '../../src/game/lists.js';

export interface Box {
  column: 0 | 1;
  /** From 0, and between two rows for a game that follows both. */
  row: number;
  /** The row in the second column that its winner goes to. */
  leadsTo?: number;
  lines: { label: Label; score?: string; isWinner?: boolean; isOut?: boolean }[];
  isLive: boolean;
}

export interface Band {
  titles: string[];
  boxes: Box[];
}

export interface BracketPicture {
  bands: Band[];
  footer?: string;
}

export const NAME_SIZE = 13;
export const HEIGHTS = { heading: 22, row: 41, footer: 20, margins: 8 };
const BOX = { width: 136, height: 36 };
const COLUMN_X = [6, 158] as const;

export const heightOf = ({ boxes }: Band): number =>
  HEIGHTS.heading + Math.ceil(Math.max(...boxes.map(({ row }) => row)) + 1) * HEIGHTS.row;

function drawBox(sheet: Sheet, { lines, isLive }: Box, [x, y]: Point): void {
  if (isLive) sheet.box({ x: x - 1.5, y: y - 1.5, width: BOX.width + 3, height: BOX.height + 3 }, INK.blue, 7);
  sheet.box({ x, y, ...BOX }, INK.panel);
  for (const [index, { label, score, isWinner, isOut }] of lines.entries()) {
    const lineY = y + 10 + index * 16;
    const style = { size: NAME_SIZE, bold: isWinner, colour: isWinner ? INK.green : isOut ? INK.faint : INK.text };
    sheet.text(drawable(label), [x + 6, lineY], { ...style, width: BOX.width - (score ? 30 : 10) });
    if (score) sheet.text(score, [x + BOX.width - 6, lineY], { ...style, align: 'right' });
  }
}

function drawBand(sheet: Sheet, { titles, boxes }: Band, top: number): void {
  const yOf = (row: number): number => top + HEIGHTS.heading + row * HEIGHTS.row;
  const width = titles.length > 1 ? BOX.width + 6 : PHONE.width - 12;
  for (const [column, title] of titles.entries())
    sheet.text(title, [COLUMN_X[column as 0 | 1], top + 10], { size: 12, bold: true, colour: INK.faint, width });
  for (const { row, leadsTo } of boxes) {
    if (leadsTo === undefined) continue;
    const [from, to] = [yOf(row) + BOX.height / 2, yOf(leadsTo) + BOX.height / 2];
    const bend = PHONE.width / 2;
    sheet.line(
      [
        [COLUMN_X[0] + BOX.width, from],
        [bend, from],
        [bend, to],
        [COLUMN_X[1], to],
      ],
      INK.line,
      1.5,
    );
  }
  for (const box of boxes) drawBox(sheet, box, [COLUMN_X[box.column], yOf(box.row)]);
}

export function draw({ bands, footer }: BracketPicture): Sheet {
  const heights = bands.map(heightOf);
  const height = HEIGHTS.margins + sum(heights) + (footer ? HEIGHTS.footer : 0);
  const sheet = new Sheet(PHONE.width, height, PHONE.scale);
  for (const [index, band] of bands.entries()) drawBand(sheet, band, 5 + sum(heights.slice(0, index)));
  if (footer)
    sheet.text(footer, [PHONE.width / 2, height - 13], { size: 13, colour: INK.gold, align: 'center', width: 288 });
  return sheet;
}
