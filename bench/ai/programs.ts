import { createOpponent } from '../../src/ai/create-opponent.js';
import { faceOff } from '../../src/ai/face-off.js';
import type { Strategy } from '../../src/ai/opponent.js';
import { at, range, sum } from '../../src/game/lists.js';
import { OPPONENT_NAMES, type OpponentName } from '../../src/game/match/seat.js';
import { seededRandom } from '../../src/game/random.js';
import { parseRuleset } from '../../src/game/rules/parse-ruleset.js';
import { moveIds, POINTS, type Ruleset } from '../../src/game/rules/ruleset.js';
import { rulesets } from '../../src/game/rules/rulesets.js';
import { cycleText } from '../../test/support/cycle.js';
import { mean, millisecondsOf, printTable, ratio, withError } from '../report.js';
import { asStrategy, copyAttacker, SPARRING_PARTNERS, switcher } from './sparring-partners.js';

const THROWS = 1000;
const RULESETS: Record<string, Ruleset> = { ...rulesets, '25-move cycle': parseRuleset(cycleText(25)) };

const named =
  (name: OpponentName): Strategy =>
  (setup) =>
    createOpponent(name, setup);

let seed = 0;

/** The first player's net wins in each of several fresh matches. */
function nets(first: Strategy, second: Strategy, matches: number, rules = rulesets.classic): number[] {
  return range(0, matches).map(() => {
    const [a, b] = [first({ rules, random: seededRandom(++seed) }), second({ rules, random: seededRandom(++seed) })];
    return sum(range(0, THROWS).map(() => POINTS[faceOff(rules, a, b).outcome]));
  });
}

function benchSparring(): void {
  const matches = 10;
  const kinds = Object.entries(SPARRING_PARTNERS).map(([kind, partners]) => ({
    kind,
    master: partners.map((partner) => nets(named('master'), asStrategy(partner), matches)),
    mix: partners.map((partner) => nets(named('mix'), asStrategy(partner), matches)),
  }));
  const overall = (results: number[][]): string =>
    withError(range(0, matches).map((match) => mean(results.map((own) => at(own, match)))));
  const row = (kind: string, master: number[][], mix: number[][]): (string | number)[] => [
    kind,
    master.length,
    overall(master),
    withError(
      at(
        master.toSorted((a, b) => mean(a) - mean(b)),
        0,
      ),
    ),
    overall(mix),
  ];
  printTable(`Net wins per ${THROWS} throws against sparring partners (${matches} matches each)`, [
    ['Kind', 'Partners', '`master`', 'Against the worst', '`mix`'],
    ...kinds.map(({ kind, master, mix }) => row(kind, master, mix)),
    row(
      'All',
      kinds.flatMap(({ master }) => master),
      kinds.flatMap(({ mix }) => mix),
    ),
  ]);
  const openings = range(0, 2000).map(() => createOpponent('master', { random: seededRandom(++seed) }).choose());
  const shares = moveIds(rulesets.classic).map(
    (move) => `${move} ${Math.round(openings.filter((id) => id === move).length / 20)}%`,
  );
  printTable('Attackers (40 matches each) and the first throw (2,000 fresh opponents)', [
    ['Measure', '`master`'],
    ['Against an attacker that runs a copy', withError(nets(named('master'), copyAttacker, 40))],
    ['Against one that changes strategy every 250 throws', withError(nets(named('master'), asStrategy(switcher), 40))],
    ['First throw', shares.join(', ')],
  ]);
}

async function benchRulesets(): Promise<void> {
  const others = OPPONENT_NAMES.filter((name) => name !== 'master');
  printTable(`\`master\`'s net wins per ${THROWS} throws on each ruleset (5 matches each)`, [
    ['Against', ...Object.keys(RULESETS)],
    ...others.map((name) => [
      name,
      ...Object.values(RULESETS).map((rules) => withError(nets(named('master'), named(name), 5, rules))),
    ]),
  ]);
  const rows: string[][] = [];
  for (const [name, rules] of Object.entries(RULESETS)) {
    const random = seededRandom(++seed);
    const [master, dice] = [createOpponent('master', { rules, random }), createOpponent('random', { rules, random })];
    const throwMs = async (): Promise<number> =>
      (await millisecondsOf(() => range(0, 5000).map(() => faceOff(rules, master, dice)))) / 5000;
    const [early, , , late] = [await throwMs(), await throwMs(), await throwMs(), await throwMs()];
    const before = process.memoryUsage().arrayBuffers;
    const fresh = range(0, 20).map(() => createOpponent('master', { rules }));
    const kilobytes = (process.memoryUsage().arrayBuffers - before) / fresh.length / 1000;
    rows.push([name, early.toFixed(3), ratio(late, early), kilobytes.toFixed(0)]);
  }
  printTable('Cost of `master`', [
    ['Ruleset', 'ms a throw', 'Throws 15,001-20,000 against the first 5,000', 'Fixed tables, kB'],
    ...rows,
  ]);
}

export async function benchPrograms(): Promise<void> {
  benchSparring();
  await benchRulesets();
}
