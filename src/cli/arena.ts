import { faceOff } from '../ai/face-off.js';
import type { Strategy } from '../ai/opponent.js';
import { NO_MATCHES } from '../game/lifetime-stats.js';
import { at, range, sum } from '../game/lists.js';
import type { Random } from '../game/random.js';
import { POINTS, type Ruleset } from '../game/ruleset.js';
import { diceCup } from './dice.js';
import { loadEntrant } from './entrants.js';
import { loadRules } from './load-rules.js';
import { table } from './output.js';
import { Progress } from './progress.js';
import { UserError } from './user-error.js';

export interface ArenaOptions {
  rounds: number;
  matches?: number;
  rules?: string;
  seed?: number;
  json?: boolean;
}

/** Rounds, from the first entrant's side. `net` is wins minus losses in a match, on average. */
interface Meeting {
  wins: number;
  losses: number;
  draws: number;
  net: number;
  standardError: number | null;
}

interface Ring {
  rules: Ruleset;
  rounds: number;
  matches: number;
  dice(): Random;
  progress: Progress;
}

/** Every match starts both entrants afresh, so matches are independent and their spread gives the error. */
function meet(first: Strategy, second: Strategy, { rules, rounds, matches, dice, progress }: Ring): Meeting {
  const tally = { ...NO_MATCHES };
  let squares = 0;
  for (let match = 0; match < matches; match++) {
    const [a, b] = [first({ rules, random: dice() }), second({ rules, random: dice() })];
    let net = 0;
    for (let round = 0; round < rounds; round++) {
      const { outcome } = faceOff(rules, a, b);
      tally[outcome] += 1;
      net += POINTS[outcome];
      progress.step();
    }
    squares += net ** 2;
  }
  const net = (tally.win - tally.loss) / matches;
  const standardError = matches > 1 ? Math.sqrt(Math.max(0, squares / matches - net ** 2) / (matches - 1)) : null;
  return { wins: tally.win, losses: tally.loss, draws: tally.draw, net, standardError };
}

const withError = (net: number, error: number | null): string =>
  `${net > 0 ? '+' : ''}${net.toFixed(1)}${error === null ? '' : ` ± ${error.toFixed(1)}`}`;

type Pairing = Meeting & { first: number; second: number };

function crossTable(names: readonly string[], pairings: readonly Pairing[]): string {
  const rows = names.map((name, own) => {
    const cells = names.map((_, other) => {
      const found = pairings.find(
        ({ first, second }) => first === Math.min(own, other) && second === Math.max(own, other),
      );
      return found && { net: own < other ? found.net : -found.net, error: found.standardError };
    });
    const played = cells.filter((cell) => cell !== undefined);
    const mean = sum(played.map(({ net }) => net)) / played.length;
    const error =
      at(played, 0).error === null ? null : Math.hypot(...played.map((cell) => cell.error ?? 0)) / played.length;
    return [name, ...cells.map((cell) => (cell ? withError(cell.net, cell.error) : '·')), withError(mean, error)];
  });
  return table([['', ...names, 'mean'], ...rows]);
}

function duelText([first, second]: readonly string[], { wins, losses, draws, net, standardError }: Meeting): string {
  const verdict = wins === losses ? 'It is a draw.' : `${wins > losses ? first : second} wins.`;
  const spread = standardError === null ? [] : [`Net wins a match for ${first}: ${withError(net, standardError)}`];
  return [`${first} against ${second}. Wins: ${wins}, losses: ${losses}, draws: ${draws}`, ...spread, verdict].join(
    '\n',
  );
}

export async function arena(names: string[], options: ArenaOptions): Promise<void> {
  if (names.length < 2) throw new UserError('The arena needs at least two entrants, such as: arena master mix');
  const { rounds, matches = names.length > 2 ? 10 : 1 } = options;
  const rules = loadRules(options.rules);
  const entrants = await Promise.all(names.map(loadEntrant));
  const pairs = names.flatMap((_, first) => range(first + 1, names.length).map((second) => ({ first, second })));
  const ring = {
    rules,
    rounds,
    matches,
    dice: diceCup(options.seed),
    progress: new Progress(pairs.length * matches * rounds),
  };
  let pairings: Pairing[];
  try {
    pairings = pairs.map((pair) => ({ ...pair, ...meet(at(entrants, pair.first), at(entrants, pair.second), ring) }));
  } finally {
    ring.progress.clear();
  }
  if (options.json) {
    const results = pairings.map((pairing) => ({
      ...pairing,
      first: names[pairing.first],
      second: names[pairing.second],
    }));
    console.log(JSON.stringify({ entrants: names, rounds, matches, results }));
  } else if (names.length === 2) console.log(duelText(names, at(pairings, 0)));
  else {
    console.log(`The row's net wins in a match of ${rounds} rounds, ± standard error over ${matches} matches\n`);
    console.log(crossTable(names, pairings));
  }
}
