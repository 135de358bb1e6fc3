import { createOpponent } from '../../src/ai/create-opponent.js';
import { LADDER_OPPONENTS } from '../../src/ai/ladder-opponents.js';
import { at, range } from '../../src/game/lists.js';
import { advance } from '../../src/game/match/advance.js';
import { createMatch, type Match } from '../../src/game/match/match.js';
import { type AiName, isOpponentName } from '../../src/game/match/seat.js';
import { oneOf, type Random, seededRandom } from '../../src/game/random.js';
import { countersTo, judge, type MoveId, moveIds } from '../../src/game/rules/ruleset.js';
import { rulesets } from '../../src/game/rules/rulesets.js';
import { RUNGS, type Rung } from '../../src/game/solo/ladder.js';
import { printTable } from '../report.js';

const rules = rulesets.classic;
const beat = (move?: MoveId): MoveId | undefined => move && at(countersTo(rules, move), 0);

/** It stays the favourite until another move has been played more often. */
function favourite(moves: MoveId[]): MoveId | undefined {
  const counts = new Map<MoveId | undefined, number>();
  return moves.reduce<MoveId | undefined>((leader, move) => {
    counts.set(move, (counts.get(move) ?? 0) + 1);
    return (counts.get(move) ?? 0) > (counts.get(leader) ?? 0) ? move : leader;
  }, undefined);
}

/** Undefined means that it cannot tell, and guesses. */
type Trick = (own: MoveId[], ai: MoveId[]) => MoveId | undefined;

/** Each plays as the explanation of its rung says, and no better. */
export const TRICKS: Partial<Record<AiName, Trick>> = {
  'repeat-last': (_own, ai) => beat(ai.at(-1)),
  'copy-frequent': (own) => beat(favourite(own)),
  'counter-last': (own) => beat(beat(own.at(-1))),
  'counter-frequent': (own) => beat(beat(favourite(own))),
  easy: (_own, ai) => (ai.length % 2 === 1 ? beat(ai.at(-1)) : undefined),
  cycle: (_own, ai) => beat(beat(ai.at(-1))),
  magpie(own, ai) {
    const [mine, theirs] = [own.at(-1), ai.at(-1)];
    return mine && theirs && beat(judge(rules, mine, theirs) === 'win' ? mine : theirs);
  },
  echo: (own) => beat(own.at(-2)),
};

function clears({ ai: name, lead, length }: Rung, trick: Trick, random: Random): boolean {
  const setup = { rules, random };
  const ai = isOpponentName(name)
    ? createOpponent(name, setup)
    : LADDER_OPPONENTS[name as keyof typeof LADDER_OPPONENTS](setup);
  const by = { kind: 'person', id: '1', name: '', username: '' } as const;
  const mode = { kind: 'rung', rung: 0, attempt: 1, lead, length } as const;
  const terms = { id: '1', mode, rules: 'classic', firstTo: length, pickMs: 1 } as const;
  let match: Match = createMatch(terms, [by, { kind: 'ai', name }], 0);
  const [own, theirs]: [MoveId[], MoveId[]] = [[], []];
  while (match.phase !== 'over') {
    const [move, reply] = [trick(own, theirs) ?? oneOf(moveIds(rules), random), ai.choose()];
    for (const action of [
      { type: 'ai-pick', move: reply },
      { type: 'pick', by, round: own.length, move },
    ] as const) {
      const step = advance(match, action, 0);
      if (!step.ok) throw new Error(step.reason);
      match = step.value;
    }
    ai.observe(reply, move);
    own.push(move);
    theirs.push(reply);
  }
  return match.leaders[0] === 0;
}

export function shareCleared(rung: Rung, tries: number, trick: Trick = () => undefined): number {
  const random = seededRandom(1);
  return range(0, tries).filter(() => clears(rung, trick, random)).length / tries;
}

export function benchLadder(): void {
  const tries = 2000;
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  printTable(`Rungs cleared, in ${tries} tries`, [
    ['Rung', 'Opponent', 'Lead', 'Within', 'At random', 'Knowing the trick'],
    ...RUNGS.map((rung, index) => {
      const trick = TRICKS[rung.ai];
      return [
        index + 1,
        rung.ai,
        rung.lead,
        rung.length,
        percent(shareCleared(rung, tries)),
        trick ? percent(shareCleared(rung, tries, trick)) : '',
      ];
    }),
  ]);
}
