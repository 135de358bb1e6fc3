import { at } from '../game/lists.js';
import { equilibrium, neverWorthPlaying } from '../game/rules/equilibrium.js';
import { judge, printRuleset } from '../game/rules/ruleset.js';
import { loadRules, type RulesOptions } from './load-rules.js';
import { table } from './output.js';

const MARKS = { win: 'W', loss: 'L', draw: '·' };

export function showRules({ json, ...options }: RulesOptions & { json?: boolean }): void {
  const rules = loadRules(options);
  const { moves } = rules;
  const shares = equilibrium(rules);
  const weak = neverWorthPlaying(rules);
  if (json) {
    const byMove = Object.fromEntries(moves.map(({ id }, index) => [id, Number(at(shares, index).toFixed(12))]));
    console.log(JSON.stringify({ moves, equilibrium: byMove, neverWorthPlaying: weak.map(({ id }) => id) }));
    return;
  }
  const rows = moves.map((own, index) => [
    `${index + 1} ${own.name}`,
    ...moves.map((other) => MARKS[judge(rules, own.id, other.id)]),
    `${(100 * at(shares, index)).toFixed(1)}%`,
  ]);
  console.log(
    `${printRuleset(rules)}\n\n${table([['', ...moves.map((_, index) => `${index + 1}`), 'Equilibrium'], ...rows])}`,
  );
  if (weak.length > 0) console.log(`\nNever worth playing: ${weak.map(({ name }) => name).join(', ')}.`);
}
