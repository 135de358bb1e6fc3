import { parseRuleset } from './parse-ruleset.js';
import type { Move, MoveId, Ruleset } from './ruleset.js';

export const BUILT_IN_NAMES = ['classic', 'lizard-spock', 'extended'] as const;
export type BuiltInName = (typeof BUILT_IN_NAMES)[number];

// Stored matches and buttons refer to these by name and position, so their moves never change.
export const rulesets: Readonly<Record<BuiltInName, Ruleset>> = {
  classic: parseRuleset(`
    🪨 Rock beats Scissors (blunts)
    📄 Paper beats Rock (wraps)
    ✂️ Scissors beats Paper (cut)`),
  'lizard-spock': parseRuleset(`
    🪨 Rock beats Scissors (blunts), Lizard (crushes)
    📄 Paper beats Rock (wraps), Spock (disproves)
    ✂️ Scissors beats Paper (cut), Lizard (decapitate)
    🦎 Lizard beats Paper (eats), Spock (poisons)
    🖖 Spock beats Rock (vaporises), Scissors (smashes)`),
  extended: parseRuleset(`
    🪨 Rock beats Scissors (blunts), Blunt Scissors (bends), Crumbling Rock (shatters)
    📄 Paper beats Rock (wraps), Blunt Scissors (jams)
    ✂️ Scissors beats Paper (cut), Blunt Scissors (outcut), Crumbling Rock (chip)
    🥄 Blunt Scissors beats Crumbling Rock (crack)
    🧱 Crumbling Rock beats Paper (buries)`),
};

export interface CustomRuleset extends Ruleset {
  readonly name: string;
}

/** How a match holds its rules: a built-in by name, or its own copy of a custom ruleset. */
export type MatchRules = BuiltInName | CustomRuleset;

export const isBuiltIn = (name: unknown): name is BuiltInName => BUILT_IN_NAMES.includes(name as BuiltInName);

export const rulesOf = (rules: MatchRules): Ruleset => (isBuiltIn(rules) ? rulesets[rules] : rules);

const BUILT_IN_MOVES = new Map(Object.values(rulesets).flatMap(({ moves }) => moves.map((move) => [move.id, move])));

export const builtInMove = (id: MoveId): Pick<Move, 'name' | 'emoji'> | undefined => BUILT_IN_MOVES.get(id);

export const rulesName = (rules: MatchRules): string => (isBuiltIn(rules) ? rules : rules.name);
