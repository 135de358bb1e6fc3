import { drawable, INK, type Label, Sheet } from '../../src/discord/images/sheet.js';

export interface LeaguePicture {
  headings: string[];
  rows: {
    label: Label;
    note?: string;
    totals: string[];
    cells: { text: string; tone: 'won' | 'lost' | 'live' | 'none' | 'self' }[];
  }[];
}

const MARGIN = 16;
const NAME_WIDTH = 170;
const TOTAL_WIDTH = 60;
const CELL = { width: 48, height: 30 };
const FILLS = { won: '#23533a', lost: '#5a2c30', live: '#3c4490', none: INK.panel, self: INK.paper };

/** A cross-table: each row's results against the players numbered along the top. */
export function draw({ headings, rows }: LeaguePicture): Sheet {
  const cellsLeft = MARGIN + NAME_WIDTH + headings.length * TOTAL_WIDTH;
  const sheet = new Sheet(
    cellsLeft + rows.length * CELL.width + MARGIN,
    2 * MARGIN + (rows.length + 1) * CELL.height,
    2,
  );
  const totalX = (index: number): number => MARGIN + NAME_WIDTH + (index + 0.5) * TOTAL_WIDTH;
  const cellX = (index: number): number => cellsLeft + (index + 0.5) * CELL.width;
  const faint = { size: 13, colour: INK.faint, align: 'center' } as const;
  const headingY = MARGIN + CELL.height / 2;
  for (const [index, heading] of headings.entries()) sheet.text(heading, [totalX(index), headingY], faint);

  for (const [position, { label, note, totals, cells }] of rows.entries()) {
    const y = headingY + (position + 1) * CELL.height;
    sheet.text(`${position + 1}`, [cellX(position), headingY], faint);
    sheet.text(`${position + 1}`, [MARGIN + 8, y], faint);
    sheet.text(drawable(label), [MARGIN + 26, y], {
      size: 15,
      width: NAME_WIDTH - (note ? 64 : 30),
      colour: note && INK.faint,
    });
    if (note) sheet.text(note, [MARGIN + NAME_WIDTH, y], { size: 13, colour: INK.red, align: 'right' });
    for (const [index, total] of totals.entries())
      sheet.text(total, [totalX(index), y], { size: 15, bold: index === 0, align: 'center' });
    for (const [index, { text, tone }] of cells.entries()) {
      sheet.box({ x: cellX(index) - 22, y: y - 13, width: 44, height: 26 }, FILLS[tone], 4);
      sheet.text(text, [cellX(index), y], { size: 13, align: 'center' });
    }
  }
  return sheet;
}
