import { existsSync } from 'node:fs';
import { checkRuleset, exampleOf } from '../game/parse-ruleset.js';
import type { Ruleset } from '../game/ruleset.js';
import { inEnglish } from '../game/ruleset-problems.js';
import { BUILT_IN_NAMES, isBuiltIn, rulesets } from '../game/rulesets.js';
import { warn } from './output.js';
import { readText } from './read-text.js';
import { UserError } from './user-error.js';

/** A built-in ruleset by name, or the ruleset in a file. */
export function loadRules(nameOrFile = 'classic'): Ruleset {
  const name = nameOrFile.toLowerCase();
  if (isBuiltIn(name)) return rulesets[name];
  if (!existsSync(nameOrFile)) {
    throw new UserError(`${nameOrFile} is neither a file nor a built-in ruleset (${BUILT_IN_NAMES.join(', ')}).`);
  }
  const checked = checkRuleset(readText(nameOrFile, 1_000_000));
  if ('rules' in checked && checked.swapped) {
    const [winner, loser] = exampleOf(checked.rules, checked.swapped).map(({ name }) => name);
    warn(
      `I read this as: ${winner} beats ${loser}. To leave no doubt in ${nameOrFile}, write the winner first and then "beats" or ">", with your own verb in brackets if you like.`,
    );
  }
  if ('rules' in checked) return checked.rules;
  throw new UserError(
    [`${nameOrFile} is not a valid ruleset:`, ...checked.problems.map((problem) => `- ${inEnglish(problem)}`)].join(
      '\n',
    ),
  );
}
