import { BracketsManager } from 'brackets-manager';
import { InMemoryDatabase } from 'brackets-memory-db';
import { at, range } from '../lists.js';
import type { Format, Game, Section, Side } from './tournament.js';

const STAGES = { single: 'single_elimination', double: 'double_elimination', 'round-robin': 'round_robin' } as const;
const KNOCKOUT_SECTIONS: readonly Section[] = ['winners', 'losers', 'final'];

async function createStage(format: Format, entrants: number): Promise<BracketsManager> {
  const manager = new BracketsManager(new InMemoryDatabase());
  const isLeague = format === 'round-robin';
  // With only two places, the library would make a double elimination a single match.
  const places = isLeague ? entrants : Math.max(format === 'double' ? 4 : 2, 2 ** Math.ceil(Math.log2(entrants)));
  await manager.create.stage({
    tournamentId: 0,
    name: format,
    type: STAGES[format],
    seeding: range(0, places).map((seed) => (seed < entrants ? `seed ${seed}` : null)),
    settings: isLeague ? { groupCount: 1 } : { seedOrdering: ['inner_outer'], grandFinal: 'double' },
  });
  return manager;
}

function sideOf(opponent: { id: string | number | null } | null): Side {
  if (opponent === null) return 'bye';
  return opponent.id === null ? 'open' : Number(opponent.id);
}

/**
 * Every game of a tournament, with the results in `earlier` carried forward. The bracket is rebuilt from those
 * results each time, so what we store is our own plain list and never the library's tables.
 */
export async function layOut(format: Format, entrants: number, earlier: readonly Game[]): Promise<Game[]> {
  if (format === 'round-robin' && earlier.length > 0) return [...earlier];
  const manager = await createStage(format, entrants);
  for (const { id, result } of earlier.toSorted((a, b) => (a.wave ?? 0) - (b.wave ?? 0))) {
    if (!result) continue;
    await manager.update.match({ id, [result.winner === 0 ? 'opponent1' : 'opponent2']: { result: 'win' } });
  }
  const { match: matches, round: rounds } = await manager.get.stageData(0);
  const games = matches.map(
    (match): Game => ({
      ...earlier.find(({ id }) => id === match.id),
      id: Number(match.id),
      section: format === 'round-robin' ? 'league' : at(KNOCKOUT_SECTIONS, Number(match.group_id)),
      round: at(rounds, Number(match.round_id)).number,
      sides: [sideOf(match.opponent1), sideOf(match.opponent2)],
    }),
  );
  // A second final is played only if the first gave the unbeaten finalist their first loss.
  const isReplayed = games.find(({ section }) => section === 'final')?.result?.winner === 1;
  return games.filter(({ section, round }) => section !== 'final' || round === 1 || isReplayed);
}
