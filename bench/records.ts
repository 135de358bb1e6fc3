import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import type { App, Caller } from '../src/app/app.js';
import { systemClock } from '../src/app/clock.js';
import { createApp } from '../src/app/create-app.js';
import { settle } from '../src/app/matches/settle.js';
import { erase } from '../src/app/privacy/erase.js';
import { historyPage } from '../src/app/records/history.js';
import { boardPage } from '../src/app/records/leaderboard.js';
import { statsOf } from '../src/app/records/stats.js';
import { chunks, range } from '../src/game/lists.js';
import type { EndedMatch } from '../src/game/match/match.js';
import type { Person } from '../src/game/match/seat.js';
import { seededRandom } from '../src/game/random.js';
import { openStore } from '../src/store/open-store.js';
import type { Transaction } from '../src/store/store.js';
import { median, millisecondsOf, printTable, ratio } from './report.js';

const place = 'g1';
const random = seededRandom(1);
const person = (index: number): Person => ({
  kind: 'person',
  id: `${10n ** 17n + BigInt(index)}`,
  name: `Player ${index}`,
  username: `p${index}`,
});
const caller = (index: number): Caller => ({
  requestId: '1',
  place,
  channelId: '1',
  person: person(index),
  isManager: false,
});

let matches = 0;

function settleDuel(tx: Transaction, winner: number, loser: number): Promise<unknown> {
  const match: EndedMatch = {
    id: `${10n ** 18n + BigInt(++matches)}`,
    mode: { kind: 'duel' },
    rules: 'classic',
    firstTo: 1,
    pickMs: 120_000,
    seats: [person(winner), person(loser)],
    rounds: [['paper', 'rock']],
    phase: 'over',
    reason: 'score',
    leaders: [0],
  };
  return settle({ tx, place, match, now: Date.now() });
}

async function settleAll({ store }: App, duels: [number, number][]): Promise<void> {
  for (const lot of chunks(duels, 500)) {
    await store.transaction(place, async (tx) => {
      for (const duel of lot) await settleDuel(tx, ...duel);
    });
  }
}

async function typicalMs(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (const _time of range(0, 300)) times.push(await millisecondsOf(work));
  return median(times);
}

async function withPlace<T>(players: number, work: (app: App) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'rps-bench-'));
  const app = createApp(await openStore(`sqlite://${folder}/rps.sqlite`), systemClock, random);
  // Everyone beats someone at random, so that ratings vary.
  await settleAll(
    app,
    range(0, players).map((index) => [index, (index + 1 + Math.floor(random() * (players - 1))) % players]),
  );
  const result = await work(app);
  await app.store.close();
  rmSync(folder, { recursive: true });
  return result;
}

async function measurePlace(app: App, players: number): Promise<Record<string, number>> {
  const anyone = (): number => Math.floor(random() * players);
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();
  const load = await millisecondsOf(() => boardPage(app, caller(0), 'rating', 'all', 0));
  const page = await typicalMs(() => boardPage(app, caller(anyone()), 'rating', 'all', Math.floor(anyone() / 10)));
  stalls.disable();
  const mine = await typicalMs(() => boardPage(app, caller(anyone()), 'rating', 'all', 'mine'));
  const written = new Map<string, number>();
  await app.store.transaction(place, (tx) =>
    settleDuel(
      { ...tx, set: (key, value) => tx.set(key, written.set(key.name, JSON.stringify(value).length) && value) },
      players,
      players + 1,
    ),
  );
  return {
    'First load of the board, ms': load,
    'Longest stall during it, ms': stalls.max / 1e6,
    'A page, ms': page,
    '"My rank", ms': mine,
    'Keys that a match writes': written.size,
    'Bytes that a match writes': [...written.values()].reduce((total, bytes) => total + bytes),
    'Erasing one player, ms': await millisecondsOf(() => erase(app, person(1).id)),
  };
}

async function measurePlayer(app: App, index: number, played: number): Promise<Record<string, number>> {
  await settleAll(
    app,
    range(0, played).map((match) => [index, match % 1000]),
  );
  return {
    'Stats, ms': await typicalMs(() => statsOf(app, caller(0), person(index))),
    'A page of history, ms': await typicalMs(() =>
      historyPage(app, { place, person: person(index) }, person(index).id, Math.floor((random() * played) / 10)),
    ),
  };
}

const compared = (small: Record<string, number>, large: Record<string, number>): string[][] =>
  Object.entries(small).map(([label, value]) => [
    label,
    ...[value, large[label] ?? 0].map((figure) => `${Number(figure.toFixed(figure < 10 ? 2 : 0))}`),
    ratio(large[label] ?? 0, value),
  ]);

export async function benchRecords(): Promise<void> {
  const [small, casual, devoted] = await withPlace(1000, async (app) => {
    const figures = await measurePlace(app, 1000);
    await measurePlayer(app, 2000, 100);
    return [figures, await measurePlayer(app, 2001, 100), await measurePlayer(app, 2002, 10_000)] as const;
  });
  const large = await withPlace(100_000, (app) => measurePlace(app, 100_000));
  printTable('A server, by its size', [
    ['Measure', '1,000 players', '100,000 players', 'Ratio'],
    ...compared(small, large),
  ]);
  printTable('A player, by their matches', [
    ['Measure', '100 matches', '10,000 matches', 'Ratio'],
    ...compared(casual, devoted),
  ]);
}
