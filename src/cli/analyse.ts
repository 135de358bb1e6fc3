import { Master } from '../ai/master/master.js';
import { sum } from '../game/lists.js';
import type { Random } from '../game/random.js';
import { NO_MATCHES, type Tally } from '../game/ratings/lifetime-stats.js';
import { findMoveTells, findTells, type Habits, type MoveTell, type Tell, withHabits } from '../game/ratings/tells.js';
import { judge, type MoveId, moveIds, moveOf, type Ruleset } from '../game/rules/ruleset.js';
import { rulesets } from '../game/rules/rulesets.js';
import { DiceCup } from './dice.js';
import { loadRules } from './load-rules.js';
import { type LogOptions, playedGames } from './logs/played-games.js';
import type { PlayedGame } from './logs/unbroken-runs.js';
import { counted, paint, table } from './output.js';
import { Progress } from './progress.js';

export interface AnalyseOptions extends LogOptions {
  seed?: number;
  json?: boolean;
}

const TELLS_SHOWN = 8;
/** A lead of this many standard deviations comes to one random player in 200. */
const SURE_AT = 2.58;
const SITUATIONS = {
  always: 'You',
  opening: 'In the first round you',
  win: 'After a win you',
  loss: 'After a loss you',
  draw: 'After a draw you',
};
const SHIFTS = {
  stay: 'play the same move again',
  up: 'switch to what beats your last move',
  down: 'switch to what your last move beats',
};

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

function tellsIn(games: readonly PlayedGame[], rules: Ruleset): (Tell | MoveTell)[] {
  if (rules !== rulesets.classic || games.some(({ other }) => !other))
    return findMoveTells(
      moveIds(rules),
      games.map(({ own }) => own),
    );
  const pairsOf = ({ own, other = [] }: PlayedGame): [MoveId, MoveId][] =>
    own.map((move, index) => [move, other[index] ?? '']);
  return findTells(games.reduce<Habits>((habits, game) => withHabits(habits, pairsOf(game), !game.isAfterGap), {}));
}

/** `master` predicts each move from the game as it really went, since that is what the player was reacting to. */
function masterAgainst(games: readonly PlayedGame[], rules: Ruleset, random: Random, progress: Progress): Tally {
  const master = new Master({ rules, random });
  const tally = { ...NO_MATCHES };
  for (const { own, other } of games) {
    for (const [index, move] of own.entries()) {
      const chosen = master.choose();
      tally[judge(rules, chosen, move)] += 1;
      master.observe(other?.[index] ?? chosen, move);
      progress.step();
    }
    master.endMatch();
  }
  progress.clear();
  return tally;
}

function tellText(rules: Ruleset, tell: Tell | MoveTell): string {
  const when =
    'situation' in tell
      ? SITUATIONS[tell.situation]
      : tell.after
        ? `After ${moveOf(rules, tell.after).name} you`
        : 'You';
  const what = 'move' in tell ? `play ${moveOf(rules, tell.move).name}` : SHIFTS[tell.shift];
  return `- ${when} ${what} ${percent(tell.share)} of the time (out of ${tell.times}).`;
}

function masterText({ win, loss, draw }: Tally): string {
  const isSure = win - loss > SURE_AT * Math.sqrt(win + loss);
  const verdict = isSure
    ? paint('red', 'That is more than luck: you were predictable.')
    : paint('green', 'That does not show you to be predictable.');
  return `Against these moves master would have won ${win}, lost ${loss} and drawn ${draw}.\n${verdict}`;
}

export function analyse(file: string, options: AnalyseOptions): void {
  const rules = loadRules(options);
  const games = playedGames(file, rules, options);
  const rounds = sum(games.map(({ own }) => own.length));
  const counts = moveIds(rules).map((id) => ({
    id,
    count: sum(games.map(({ own }) => own.filter((move) => move === id).length)),
  }));
  const tells = tellsIn(games, rules);
  const dice = new DiceCup(options.seed);
  const master = masterAgainst(games, rules, dice.next(), new Progress(rounds));
  if (options.json) {
    const shares = Object.fromEntries(counts.map(({ id, count }) => [id, count / rounds]));
    return void console.log(
      JSON.stringify({
        rounds,
        shares,
        tells,
        master: { wins: master.win, losses: master.loss, draws: master.draw },
        seed: dice.seed,
      }),
    );
  }
  const chance = `Chance alone would give ${percent(1 / rules.moves.length)}`;
  const report = [
    `${counted(rounds, 'round')}\n${table(counts.map(({ id, count }) => [moveOf(rules, id).name, `${count}`, percent(count / rounds)]))}`,
    tells.length > 0
      ? [
          `Your tells, the surest first. ${chance}.`,
          ...tells.slice(0, TELLS_SHOWN).map((tell) => tellText(rules, tell)),
        ].join('\n')
      : 'No tells that chance does not explain.',
    ...(games.some(({ other }) => !other)
      ? ["With the opponent's moves (--against COLUMN), I could also look at what you do after a win or a loss."]
      : []),
    masterText(master),
  ];
  console.log(report.join('\n\n'));
  dice.announce();
}
