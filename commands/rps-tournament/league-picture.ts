import { drawable, INK, type Label, PHONE, Sheet } from '../../src/discord/images/sheet.js';

export interface LeaguePicture {
  /** The first is over the names, and the others over the figures. */
  headings: string[];
  rows: { label: Label; hasLeft: boolean; figures: string[] }[];
}

const ROW = 22;
/** The middle of each column of figures. The last holds the points. */
const FIGURES_X = [164, 186, 208, 240, 276];

export function draw({ headings: [players = '', ...headings], rows }: LeaguePicture): Sheet {
  const sheet = new Sheet(PHONE.width, (rows.length + 1) * ROW + 10, PHONE.scale);
  const faint = { size: 12, colour: INK.faint };
  sheet.text(players, [30, 15], { ...faint, width: 120 });
  for (const [column, heading] of headings.entries())
    sheet.text(heading, [FIGURES_X[column] ?? 0, 15], { ...faint, align: 'center' });
  for (const [position, { label, hasLeft, figures }] of rows.entries()) {
    const y = 15 + (position + 1) * ROW;
    const style = { size: 13, colour: hasLeft ? INK.faint : INK.text };
    if (position % 2 === 0) sheet.box({ x: 4, y: y - ROW / 2, width: PHONE.width - 8, height: ROW }, INK.panel, 4);
    sheet.text(hasLeft ? '×' : `${position + 1}`, [23, y], { ...faint, align: 'right' });
    sheet.text(drawable(label), [30, y], { ...style, width: 122 });
    for (const [column, figure] of figures.entries())
      sheet.text(figure, [FIGURES_X[column] ?? 0, y], {
        ...style,
        bold: column === figures.length - 1,
        align: 'center',
      });
  }
  return sheet;
}
