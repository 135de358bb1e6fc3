import type { HumanPrior } from '../../src/ai/master/human-model.js';
import { Master } from '../../src/ai/master/master.js';
import { at, range, sum } from '../../src/game/lists.js';
import { seededRandom } from '../../src/game/random.js';
import { judge, POINTS } from '../../src/game/rules/ruleset.js';
import { rulesets } from '../../src/game/rules/rulesets.js';
import { mean, printTable, withError } from '../report.js';
import { examplesOf, fit } from './fit.js';
import { readRecordedGames, type Side } from './recorded-games.js';

const FOLDS = 5;
const rules = rulesets.classic;
const idOf = (move: number): string => at(rules.moves, move).id;

/** Seats a fresh `master` in the opponent's chair. It is scored on its own choices, and told of the recorded ones. */
function replay(side: Side, prior: HumanPrior, seed: number): number[] {
  const master = new Master({ rules, random: seededRandom(seed) }, prior);
  return side.human.map((thrown, round) => {
    const points = POINTS[judge(rules, master.choose(), idOf(thrown))];
    master.observe(idOf(at(side.opponent, round)), idOf(thrown));
    return points;
  });
}

export function benchPeople(): void {
  const path = process.env.RECORDED_GAMES;
  if (!path) {
    console.log('\nThe replay of recorded people did not run: set RECORDED_GAMES to their file (see docs/master.md).');
    return;
  }
  const sides = readRecordedGames(path);
  const examples = sides.flatMap(examplesOf);
  const priors = range(0, FOLDS).map((fold) => fit(examples.filter(({ game }) => game % FOLDS !== fold)));
  const replays = sides.map((side, index) => ({ ...side, points: replay(side, at(priors, side.game % FOLDS), index) }));

  const row = (...sets: string[]): string[] => {
    const chosen = replays.filter(({ set }) => sets.includes(set));
    const games = [...new Set(chosen.map(({ game }) => game))].map((number) =>
      chosen.filter(({ game }) => game === number),
    );
    const cell = (rounds: number): string => {
      const throws = games.map((game) => game.flatMap(({ points }) => points.slice(0, rounds)));
      const [length, overall] = [mean(throws.map((points) => points.length)), mean(throws.flat())];
      // Every throw counts equally, and the error is taken by game.
      return withError(
        throws.map((points) => 100 * (overall + (sum(points) - overall * points.length) / length)),
        1,
      );
    };
    return [sets.join(' and '), `${games.length}`, cell(10), cell(30), cell(Infinity)];
  };
  printTable(`Net wins per 100 throws, replaying recorded people (${FOLDS}-fold cross-validation by game)`, [
    ['Set', 'Games', 'First 10', 'First 30', 'All'],
    row('pairs', 'vs-adaptive-bot'),
    ...[...new Set(sides.map(({ set }) => set))].map((set) => row(set)),
  ]);
}
