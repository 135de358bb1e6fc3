import { expect, test } from 'vitest';
import { draw, NAME_SIZE } from '../../commands/rps-tournament/bracket-picture.js';
import { knockoutPicture } from '../../commands/rps-tournament/knockout.js';
import { PHONE } from '../../src/discord/images/sheet.js';
import { english } from '../../src/discord/translator.js';
import { layOut } from '../../src/game/tournament/bracket.js';
import { readyGames } from '../../src/game/tournament/tournament.js';

const cases = ['single', 'double'].flatMap((format) => [2, 3, 6, 9, 16, 17, 40, 128].map((size) => [format, size]));

test.each(cases)('%s with %i players keeps its names 11 px high on a phone, in every round', async (format, size) => {
  const entrants = Array.from({ length: size }, (_, index) => ({ kind: 'person', name: `P${index}` }));
  let games = await layOut(format, size, []);
  for (let wave = 1; readyGames(games).length > 0; wave++) {
    const ready = readyGames(games);
    games = games.map((game) => (ready.includes(game) ? { ...game, wave } : game));
    const picture = knockoutPicture(english, { format, entrants, games, wave, withdrawn: [], phase: 'running' });
    const png = draw(picture).toPng();
    const shrink = Math.min(1, (PHONE.height * PHONE.scale) / png.readUInt32BE(20));
    expect(png.readUInt32BE(16)).toEqual(PHONE.width * PHONE.scale);
    expect(NAME_SIZE * shrink >= 11).toBe(true);

    const live = picture.bands.flatMap(({ boxes }) => boxes.filter(({ isLive }) => isLive));
    const shown = new Set(live.map(({ lines }) => lines[0].label.name));
    expect(shown.size + Number.parseInt(picture.footer ?? '0', 10)).toBe(ready.length);
    const result = { winner: 1, score: [0, 1], played: true };
    games = await layOut(
      format,
      size,
      games.map((game) => (game.wave === wave ? { ...game, result } : game)),
    );
  }
});

test('a winner is shown in their next match while others still play', async () => {
  const entrants = ['A', 'B', 'C', 'D'].map((name) => ({ kind: 'person', name }));
  const [first, second, final] = await layOut('single', 4, []);
  const games = [
    { ...first, wave: 1 },
    { ...second, wave: 1, result: { winner: 1, score: [0, 1], played: true } },
    final,
  ];
  const { bands } = knockoutPicture(english, {
    format: 'single',
    phase: 'running',
    entrants,
    withdrawn: [],
    games,
    wave: 1,
  });
  expect(bands[0].boxes.at(-1).lines.map(({ label }) => label.name)).toEqual(['…', 'C']);
});
