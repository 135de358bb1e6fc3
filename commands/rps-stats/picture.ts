import { drawable, INK, type Label, PHONE, type Point, Sheet } from '../../src/discord/images/sheet.js';
import { range } from '../../src/game/lists.js';
import type { Tier } from '../../src/game/ratings/tiers.js';

export interface PlayerCard {
  player: Label;
  tier?: Tier;
  emblem: string;
  standing: string;
  note: string;
  /** The rating after each of a sample of matches. A player in placement has pips instead. */
  trail: [match: number, rating: number][];
  placement?: { played: number; needed: number; caption: string };
  tiles: { value: Label; caption: string }[];
}

const TIER_COLOURS: Record<Tier, string> = {
  bronze: '#d98e52',
  silver: '#c3ccd8',
  gold: '#f5c344',
  platinum: '#63dcd0',
  diamond: '#8fc2ff',
};
const MARGIN = 12;
const INNER = PHONE.width - 2 * MARGIN;
const LINE = { top: 88, bottom: 130 };
const TILE = { top: 144, height: 46, gap: 6 };

const hexagon = ([x, y]: Point, radius: number): Point[] =>
  range(0, 6).map((corner) => [
    x + radius * Math.sin((corner * Math.PI) / 3),
    y + radius * Math.cos((corner * Math.PI) / 3),
  ]);

function drawTrail(sheet: Sheet, trail: PlayerCard['trail'], colour: string): void {
  const ratings = trail.map(([, rating]) => rating);
  const [low, high, matches] = [Math.min(...ratings), Math.max(...ratings), trail.at(-1)?.[0] || 1];
  const points = trail.map(
    ([match, rating]): Point => [
      MARGIN + (match / matches) * (INNER - 4),
      LINE.top + ((high - rating) / (high - low || 1)) * (LINE.bottom - LINE.top - 6),
    ],
  );
  sheet.fill(
    [...points, [MARGIN + INNER - 4, LINE.bottom + 6], [MARGIN, LINE.bottom + 6]],
    `${colour}66`,
    `${colour}00`,
  );
  sheet.line(points, colour, 2.5);
  sheet.dot(points.at(-1) ?? [0, 0], 4, INK.text);
}

function drawPlacement(sheet: Sheet, { played, needed, caption }: NonNullable<PlayerCard['placement']>): void {
  for (const pip of range(0, needed)) {
    const centre: Point = [PHONE.width / 2 + (pip - (needed - 1) / 2) * 30, LINE.top + 10];
    sheet.dot(centre, 10, pip < played ? INK.blue : INK.line);
    if (pip >= played) sheet.dot(centre, 8, INK.paper);
  }
  sheet.text(caption, [PHONE.width / 2, LINE.bottom - 5], {
    size: 12,
    colour: INK.faint,
    align: 'center',
    width: INNER,
  });
}

export function draw({ player, tier, emblem, standing, note, trail, placement, tiles }: PlayerCard): Sheet {
  const sheet = new Sheet(
    PHONE.width,
    TILE.top + Math.ceil(tiles.length / 2) * (TILE.height + TILE.gap) - TILE.gap + MARGIN,
    PHONE.scale,
  );
  const colour = tier ? TIER_COLOURS[tier] : INK.blue;
  sheet.fill(
    [
      [0, 0],
      [PHONE.width, 0],
      [PHONE.width, 110],
      [0, 110],
    ],
    `${colour}59`,
    `${colour}00`,
  );
  const badge: Point = [MARGIN + 28, 43];
  sheet.fill(hexagon(badge, 31), colour);
  sheet.fill(hexagon(badge, 27), INK.panel, INK.paper);
  sheet.text(emblem, badge, { size: 26, align: 'center' });
  const sameChannelAs = { width: INNER - 68 };
  sheet.text(drawable(player), [MARGIN + 68, 24], { ...sameChannelAs, size: 21, bold: true });
  sheet.text(standing, [MARGIN + 68, 47], { ...sameChannelAs, size: 14, bold: true, colour });
  sheet.text(note, [MARGIN + 68, 65], { ...sameChannelAs, size: 11.5, colour: INK.faint });

  if (placement) drawPlacement(sheet, placement);
  else drawTrail(sheet, trail, colour);

  const half = (INNER - TILE.gap) / 2;
  for (const [index, { value, caption }] of tiles.entries()) {
    const width = index === tiles.length - 1 && index % 2 === 0 ? INNER : half;
    const x = MARGIN + (index % 2) * (half + TILE.gap);
    const y = TILE.top + Math.floor(index / 2) * (TILE.height + TILE.gap);
    sheet.box({ x, y, width, height: TILE.height }, INK.panel, 8);
    sheet.text(drawable(value), [x + 10, y + 16], { size: 16, bold: true, width: width - 16 });
    sheet.text(caption, [x + 10, y + 35], { size: 11, colour: INK.faint, width: width - 16 });
  }
  return sheet;
}
