import { existsSync } from 'node:fs';
import { checkRuleset, doubtsInEnglish } from '../game/rules/parse-ruleset.js';
import type { Ruleset } from '../game/rules/ruleset.js';
import { inEnglish } from '../game/rules/ruleset-problems.js';
import type { Winner } from '../game/rules/ruleset-verbs.js';
import { BUILT_IN_NAMES, isBuiltIn, rulesets } from '../game/rules/rulesets.js';
import { readText } from './read-text.js';
import { UserError } from './user-error.js';

export interface RulesOptions {
  /** A built-in ruleset's name, or a file. */
  rules?: string;
  winner?: Winner;
}

export function loadRules({ rules: nameOrFile = 'classic', winner }: RulesOptions): Ruleset {
  const name = nameOrFile.toLowerCase();
  if (isBuiltIn(name)) return rulesets[name];
  if (!existsSync(nameOrFile)) {
    throw new UserError(`${nameOrFile} is neither a file nor a built-in ruleset (${BUILT_IN_NAMES.join(', ')}).`);
  }
  const checked = checkRuleset(readText(nameOrFile, 1_000_000), winner);
  if ('rules' in checked) return checked.rules;
  if ('doubts' in checked) {
    const doubts = doubtsInEnglish(checked.doubts, (which) => `--winner ${which}`);
    throw new UserError([`${nameOrFile} can be read in two ways.`, ...doubts].join('\n'));
  }
  const problems = checked.problems.map((problem) => `- ${inEnglish(problem)}`);
  throw new UserError([`${nameOrFile} is not a valid ruleset:`, ...problems].join('\n'));
}
