import { drawLineChart } from '../../src/discord/images/line-chart.js';
import { drawable, INK, type Label, Sheet } from '../../src/discord/images/sheet.js';

export interface StatsPicture {
  player: Label;
  subtitle: string;
  rating?: string;
  trail: [match: number, rating: number][];
  moves: { name: string; share: number }[];
  captions: { rating: string; noRating: string; moves: string };
}

const WIDTH = 800;
const MARGIN = 32;
const BAR_PITCH = 40;

export function draw({ player, subtitle, rating, trail, moves, captions }: StatsPicture): Sheet {
  const movesTop = trail.length > 0 ? 430 : 190;
  const sheet = new Sheet(WIDTH, movesTop + (moves.length > 0 ? 44 + moves.length * BAR_PITCH : 0));
  const caption = { size: 22, colour: INK.faint };
  sheet.text(drawable(player), [MARGIN, 48], { size: 38, bold: true, width: rating ? 560 : WIDTH - 2 * MARGIN });
  sheet.text(subtitle, [MARGIN, 90], caption);
  if (rating) sheet.text(rating, [WIDTH - MARGIN, 52], { size: 46, bold: true, colour: INK.gold, align: 'right' });

  sheet.text(trail.length > 0 ? captions.rating : captions.noRating, [MARGIN, 140], caption);
  if (trail.length > 0)
    drawLineChart(
      sheet,
      { x: MARGIN, y: 180, width: WIDTH - 2 * MARGIN - 8, height: 216 },
      trail,
      [1480, 1520],
      String,
    );

  if (moves.length > 0) sheet.text(captions.moves, [MARGIN, movesTop], caption);
  for (const [index, { name, share }] of moves.entries()) {
    const y = movesTop + (index + 1) * BAR_PITCH;
    const bar = { x: 250, y: y - 12, width: 440, height: 24 };
    sheet.text(drawable({ name, fallback: `#${index + 1}` }), [MARGIN, y], { size: 24, width: 205 });
    sheet.box(bar, INK.panel);
    sheet.box({ ...bar, width: Math.max(4, bar.width * share) }, INK.green);
    sheet.text(`${Math.round(share * 100)}%`, [WIDTH - MARGIN, y], { size: 24, align: 'right' });
  }
  return sheet;
}
