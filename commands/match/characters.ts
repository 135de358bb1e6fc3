/** Each AI's face, name and voice. */

import type { Translator } from '../../src/discord/translator.js';
import type { MatchView } from '../../src/game/match/match-view.js';
import { LONG_RUN, outcomesFor, runAtEnd } from '../../src/game/match/moments.js';
import { type AiName, type BuiltInAi, isStrategy, optionValueOf } from '../../src/game/match/seat.js';

const FACES: Readonly<Record<BuiltInAi, string>> = {
  mix: '🎭',
  easy: '🐣',
  master: '🦉',
  random: '🎲',
  'repeat-last': '🐢',
  'counter-last': '🦊',
  'copy-frequent': '🦜',
  'counter-frequent': '🦫',
  cycle: '🎠',
  magpie: '🦝',
  echo: '🦇',
  puzzle: '🧩',
};

const REMARKS_OF_A_KIND = 3;

export const faceOf = (ai: AiName): string => (isStrategy(ai) ? '🤖' : FACES[ai]);

/** A strategy's name holds nothing that needs escaping. */
export const characterName = (t: Translator, ai: AiName): string =>
  `${faceOf(ai)} ${isStrategy(ai) ? optionValueOf(ai) : t(`characters.${ai}.name`)}`;

function occasionOf(view: MatchView): 'win' | 'loss' | 'draw' | 'winning' | 'losing' | 'wonMatch' | 'lostMatch' {
  if (view.phase === 'over') return view.leaders.length > 1 ? 'draw' : view.leaders[0] === 1 ? 'wonMatch' : 'lostMatch';
  const outcomes = outcomesFor(view, 1);
  const last = outcomes.at(-1) ?? 'draw';
  if (last === 'draw' || runAtEnd(outcomes) !== LONG_RUN) return last;
  return last === 'win' ? 'winning' : 'losing';
}

/** A remark depends only on the match's id and finished rounds, so it cannot hint at the sealed move. */
export function remarkOf(t: Translator, view: MatchView, isRemembered = false): string | false {
  const ai = view.seats[1];
  if (ai?.kind !== 'ai' || ai.name === 'puzzle' || isStrategy(ai.name)) return false;
  if (view.rounds.length === 0)
    return (
      view.phase !== 'over' &&
      `${FACES[ai.name]} ${t(isRemembered ? 'characters.master.remembers' : `characters.${ai.name}.about`)}`
    );
  const choice = (Number(view.id.slice(-4)) + view.rounds.length) % REMARKS_OF_A_KIND;
  return `${FACES[ai.name]} *${t(`characters.${ai.name}.${occasionOf(view)}`, { choice })}*`;
}
