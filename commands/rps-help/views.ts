import type { Translator } from '../../src/discord/translator.js';
import { COLOURS, lines, MAX_TEXT, panel, small, type View } from '../../src/discord/ui/view.js';
import { neverWorthPlaying } from '../../src/game/equilibrium.js';
import { moveIds, moveOf } from '../../src/game/ruleset.js';
import { type MatchRules, rulesName, rulesOf } from '../../src/game/rulesets.js';
import { moveText, wordOf } from '../rps/parts.js';

export const helpView = (t: Translator): View => panel(COLOURS.open, t('help.screen'), small(t('help.fairness')));

export function weakMovesNote(t: Translator, rules: MatchRules): string | false {
  const weak = neverWorthPlaying(rulesOf(rules)).map(({ name }) => wordOf(rules, name));
  return weak.length > 0 && small(t('help.neverWorth', { moves: t.list(weak) }));
}

/** Who beats whom. Where the names would not fit, moves are numbered and the lists give numbers. */
export function rulesView(t: Translator, rules: MatchRules): View {
  const ruleset = rulesOf(rules);
  const note = weakMovesNote(t, rules);
  const line = (move: string, beaten: string[]): string =>
    t('help.beats', { move, count: beaten.length, beaten: beaten.join(', ') });
  const named = ruleset.moves.map(({ id, beats }) =>
    line(
      moveText(rules, id),
      beats.map((beaten) => wordOf(rules, moveOf(ruleset, beaten.id).name + (beaten.verb ? ` (${beaten.verb})` : ''))),
    ),
  );
  const numbered = ruleset.moves.map(({ id, beats }, index) =>
    line(
      `${index + 1} · ${moveText(rules, id)}`,
      beats.map((beaten) => `${moveIds(ruleset).indexOf(beaten.id) + 1}`),
    ),
  );
  const fits = lines(...named, note).length < MAX_TEXT - 100;
  return panel(COLOURS.open, `### ${wordOf(rules, rulesName(rules))}`, lines(...(fits ? named : numbered)), note);
}
