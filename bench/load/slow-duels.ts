import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { App } from '../../src/app/app.js';
import { systemClock } from '../../src/app/clock.js';
import { createApp } from '../../src/app/create-app.js';
import type { Discord } from '../../src/app/discord.js';
import { runJob } from '../../src/app/jobs/job.js';
import { openDuel } from '../../src/app/matches/open.js';
import { act } from '../../src/app/matches/play.js';
import { wake } from '../../src/app/wake.js';
import { range } from '../../src/game/lists.js';
import { SLOW } from '../../src/game/match/match.js';
import { openStore } from '../../src/store/open-store.js';
import { median, millisecondsOf, printTable, ratio } from '../report.js';
import { Rig } from './rig.js';

const DUELS = 100_000;
const QUIET_MS = 100_000;

async function startDuel(app: App, index: number): Promise<void> {
  const where = { requestId: `${index}`, place: `g${(index % 1000) + 1}`, channelId: '1', isManager: false };
  const callerAt = (seat: number) => ({
    ...where,
    person: { kind: 'person', id: `${2 * index + seat}`, name: 'Player', username: 'player' } as const,
  });
  // Filling the store this fast makes the bot busy, and it would refuse the challenge.
  while (app.load.isBusy(where.place)) await setTimeout(100);
  await openDuel(app, callerAt(0), { rules: 'classic', firstTo: 2, ai: 'mix', pace: 'slow', pickMs: SLOW.pickMs });
  const joined = await act(app, { ...callerAt(1), requestId: 'accept' }, where.requestId, 'join');
  if (!joined.ok) throw new Error(joined.reason);
}

/** Through the use cases, and then woken once, as a running bot would have done. */
async function fill(url: string, duels: number): Promise<void> {
  const store = await openStore(url);
  const app = createApp(store, systemClock, Math.random);
  await pLimit(400).map(range(0, duels), (index) => startDuel(app, index));
  const discord = { nextEditAt: () => undefined, update: () => {} } as unknown as Discord;
  await pLimit(400).map(await app.jobs.dueBefore(Date.now() + 60_000), async ({ place, dueAt, key }) =>
    runJob(wake.name, { app, discord, place, dueAt, failures: 0 }, (await store.get(key))?.values),
  );
  await store.close();
}

async function start(duels: number): Promise<{ rig: Rig; startUpMs: number }> {
  const rig = await Rig.create();
  await fill(rig.databaseUrl, duels);
  const times: number[] = [];
  for (const _run of range(0, 5)) times.push(await millisecondsOf(() => rig.launch('bot')));
  return { rig, startUpMs: median(times) };
}

export async function benchSlowDuels(): Promise<void> {
  const [many, none] = [await start(DUELS), await start(0)];
  await setTimeout(QUIET_MS);
  const [noneMb, manyMb] = [none.rig.residentMb(), many.rig.residentMb()];
  await Promise.all([none.rig.close(), many.rig.close()]);
  printTable('Open slow duels', [
    ['Measure', 'None', '100,000', 'Ratio'],
    ['Start-up, ms', none.startUpMs.toFixed(0), many.startUpMs.toFixed(0), ratio(many.startUpMs, none.startUpMs)],
    ['Memory at rest, MB', noneMb.toFixed(0), manyMb.toFixed(0), ratio(manyMb, noneMb)],
  ]);
}
