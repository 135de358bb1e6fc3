import { INK, PHONE, type Point, Sheet } from '../../src/discord/images/sheet.js';
import { range } from '../../src/game/lists.js';

export interface LeadPicture {
  /** The first entrant's, after each round. */
  leads: number[];
  captions: { above: string; below: string; lead: string; round: string; final: string };
}

const PLOT = { left: 36, right: 284, top: 58, bottom: 188 };
const AXIS = { size: 11, colour: INK.faint };

/** Round numbers that cover `low` to `high` in about four steps. */
function ticks(low: number, high: number): number[] {
  const rough = Math.max(1, (high - low) / 4);
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= rough) ?? 10);
  return range(Math.floor(low / step), Math.ceil(high / step) + 1).map((index) => index * step);
}

export function draw({ leads, captions }: LeadPicture): Sheet {
  const sheet = new Sheet(PHONE.width, 246, PHONE.scale);
  const levels = ticks(Math.min(-1, ...leads), Math.max(1, ...leads));
  const [low = -1, high = 1, final = 0] = [levels[0], levels.at(-1), leads.at(-1)];
  const place = (round: number, lead: number): Point => [
    PLOT.left + (round / leads.length) * (PLOT.right - PLOT.left),
    PLOT.top + ((high - lead) / (high - low)) * (PLOT.bottom - PLOT.top),
  ];
  const colourOf = (lead: number): string => (lead > 0 ? INK.green : lead < 0 ? INK.red : INK.faint);

  sheet.text(captions.final, [10, 18], {
    size: 14,
    bold: true,
    colour: final ? colourOf(final) : INK.text,
    width: 280,
  });
  sheet.text(captions.lead, [10, 43], AXIS);
  sheet.text(`↑ ${captions.above}`, [PLOT.right, 43], { size: 12, colour: INK.green, align: 'right', width: 190 });
  for (const level of levels) {
    const [x, y] = place(0, level);
    sheet.line([[x, y], place(leads.length, level)], level === 0 ? INK.line : INK.panel);
    sheet.text(`${Math.abs(level)}`, [x - 6, y], { ...AXIS, align: 'right' });
  }
  for (const round of ticks(0, leads.length).filter((tick) => tick <= leads.length))
    sheet.text(`${round}`, [place(round, 0)[0], PLOT.bottom + 12], { ...AXIS, align: 'center' });
  sheet.text(captions.round, [(PLOT.left + PLOT.right) / 2, PLOT.bottom + 27], { ...AXIS, align: 'center' });
  sheet.text(`↓ ${captions.below}`, [PLOT.right, 233], { size: 12, colour: INK.red, align: 'right', width: 270 });

  for (const [round, lead] of leads.entries()) {
    const before = leads[round - 1] ?? 0;
    sheet.line([place(round, before), place(round + 1, lead)], colourOf(lead || before), 2);
  }
  sheet.dot(place(leads.length, final), 4, colourOf(final));
  return sheet;
}
