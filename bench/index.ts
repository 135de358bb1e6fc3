/** `npm run bench` runs every part. `npm run bench -- crowd records` runs those named. */

import { cpus } from 'node:os';
import { benchDaily } from './ai/daily.js';
import { benchLadder } from './ai/ladder.js';
import { benchPeople } from './ai/people.js';
import { benchPrograms } from './ai/programs.js';
import { benchAtRest } from './load/at-rest.js';
import { benchBacklog } from './load/backlog.js';
import { benchCrowd, benchOverload } from './load/crowd.js';
import { benchEndurance } from './load/endurance.js';
import { benchManyAgainstMaster } from './load/master.js';
import { benchNeighbours } from './load/neighbours.js';
import { benchOneDuel } from './load/one-duel.js';
import { benchRestart } from './load/restart.js';
import { benchRoyale } from './load/royale.js';
import { benchSlowDuels } from './load/slow-duels.js';
import { benchParsers } from './parsers.js';
import { benchRecords } from './records.js';
import { benchTerminal } from './terminal.js';
import { benchTiers } from './tiers.js';

const PARTS: Record<string, () => unknown> = {
  duel: benchOneDuel,
  crowd: benchCrowd,
  overload: benchOverload,
  backlog: benchBacklog,
  royale: benchRoyale,
  rest: benchAtRest,
  neighbours: benchNeighbours,
  restart: benchRestart,
  slow: benchSlowDuels,
  master: benchManyAgainstMaster,
  records: benchRecords,
  parsers: benchParsers,
  terminal: benchTerminal,
  tiers: benchTiers,
  daily: benchDaily,
  ladder: benchLadder,
  programs: benchPrograms,
  people: benchPeople,
  endurance: benchEndurance,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`There is no part called ${unknown}. The parts are ${Object.keys(PARTS).join(', ')}.`);
  process.exit(1);
}
console.log(`Node ${process.version} on ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) await PARTS[name]?.();
