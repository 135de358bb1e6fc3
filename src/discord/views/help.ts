import { neverWorthPlaying } from '../../game/equilibrium.js';
import { moveIds, moveOf } from '../../game/ruleset.js';
import { type MatchRules, rulesName, rulesOf } from '../../game/rulesets.js';
import { words } from '../catalogue/index.js';
import { COLOURS, lines, MAX_TEXT, type Message, panel, small } from '../message.js';
import { moveText, wordOf } from './parts.js';

export const helpView = (): Message => panel(COLOURS.open, words.help.screen, small(words.help.fairness));

export function weakMovesNote(rules: MatchRules): string | false {
  const weak = neverWorthPlaying(rulesOf(rules)).map(({ name }) => wordOf(rules, name));
  return weak.length > 0 && small(words.help.neverWorth(weak));
}

/** Who beats whom. Where the names would not fit, moves are numbered and the lists give numbers. */
export function rulesView(rules: MatchRules): Message {
  const ruleset = rulesOf(rules);
  const note = weakMovesNote(rules);
  const named = ruleset.moves.map(({ id, beats }) =>
    words.help.beats(
      moveText(rules, id),
      beats.map((beaten) => wordOf(rules, moveOf(ruleset, beaten.id).name + (beaten.verb ? ` (${beaten.verb})` : ''))),
    ),
  );
  const numbered = ruleset.moves.map(({ id, beats }, index) =>
    words.help.beats(
      `${index + 1} · ${moveText(rules, id)}`,
      beats.map((beaten) => `${moveIds(ruleset).indexOf(beaten.id) + 1}`),
    ),
  );
  const fits = lines(...named, note).length < MAX_TEXT - 100;
  return panel(COLOURS.open, `### ${wordOf(rules, rulesName(rules))}`, lines(...(fits ? named : numbered)), note);
}
