import { subtext } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { COLOURS, lines, MAX_TEXT, panel, type View } from '../../src/discord/ui/view.js';
import { neverWorthPlaying } from '../../src/game/rules/equilibrium.js';
import { moveIds } from '../../src/game/rules/ruleset.js';
import { isBuiltIn, type MatchRules, rulesName, rulesOf } from '../../src/game/rules/rulesets.js';
import { moveName, moveText, wordOf } from './names.js';

/** What is left for the words around the table. */
const ROOM = 400;

/** Who beats whom. Where the names would not fit, moves are numbered and the lists give numbers. */
export function rulesTable(t: Translator, rules: MatchRules): string {
  const ruleset = rulesOf(rules);
  const weak = neverWorthPlaying(ruleset).map(({ id }) => moveName(t, rules, id));
  const note = weak.length > 0 && subtext(t('help.neverWorth', { moves: t.list(weak) }));
  const line = (move: string, beaten: string[]): string =>
    t('help.beats', { move, count: beaten.length, beaten: t.items(beaten) });
  const named = ruleset.moves.map(({ id, beats }) =>
    line(
      moveText(t, rules, id),
      beats.map(
        (beaten) =>
          moveName(t, rules, beaten.id) + (beaten.verb && !isBuiltIn(rules) ? ` (${wordOf(rules, beaten.verb)})` : ''),
      ),
    ),
  );
  const numbered = ruleset.moves.map(({ id, beats }, index) =>
    line(
      `${index + 1} · ${moveText(t, rules, id)}`,
      beats.map((beaten) => `${moveIds(ruleset).indexOf(beaten.id) + 1}`),
    ),
  );
  return lines(...(lines(...named, note).length < MAX_TEXT - ROOM ? named : numbered), note);
}

export const rulesView = (t: Translator, rules: MatchRules): View =>
  panel(COLOURS.open, `### ${wordOf(rules, rulesName(rules))}`, rulesTable(t, rules));
