import { checkRuleset } from '../../game/parse-ruleset.js';
import { BUILT_IN_NAMES, type CustomRuleset, isBuiltIn, type MatchRules } from '../../game/rulesets.js';
import { draftKey, rulesetKey, settingsKey } from '../../store/keys.js';
import type { Draft } from '../../store/records.js';
import { getIfSound, type Reader } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import { ok, type Result, refused } from '../result.js';

export type { Draft };

export const RULESETS_PER_PLACE = 25;
export const MAX_RULESET_NAME = 32;

const tidy = (name: string): string => name.replace(/[\s\p{Cc}]+/gu, ' ').trim();
const spelling = (name: string): string => tidy(name).normalize('NFC').toLowerCase().replaceAll(' ', '-');
/** Keys are ASCII, whatever the name's script. */
const slotOf = (name: string): string => Buffer.from(spelling(name)).toString('base64url');

export async function findRules(reader: Reader, place: string, name: string): Promise<Result<MatchRules>> {
  const spelt = spelling(name);
  if (isBuiltIn(spelt)) return ok(spelt);
  const custom = await getIfSound(reader, rulesetKey(place, slotOf(name)));
  return custom ? ok(custom) : refused('unknown-rules');
}

/** The names of the rulesets that a place can play, the built-in ones first. */
export async function rulesetNames(app: App, place: string): Promise<string[]> {
  const slots = await app.store.list(rulesetKey.under(place));
  const custom = await app.store.getMany(slots.map((slot) => rulesetKey(place, slot)));
  return [...BUILT_IN_NAMES, ...custom.flatMap((rules) => rules?.name ?? []).sort()];
}

export type Added =
  | { rules: CustomRuleset; replaced: boolean }
  | { problems: string[] }
  | { refusal: 'built-in-rules' | 'too-many-rulesets' | 'unnamed-rules' };

/** A ruleset of the same name is replaced. Text that is turned down is kept as the caller's draft. */
export function addRules(app: App, { place, person }: Caller, draft: Draft): Promise<Added> {
  const checked = checkRuleset(draft.text);
  const name = tidy(draft.name);
  return app.store.transaction(place, async (tx) => {
    tx.set(draftKey(person.id, place), draft);
    if ('problems' in checked) return checked;
    if (name === '') return { refusal: 'unnamed-rules' };
    if (isBuiltIn(spelling(name))) return { refusal: 'built-in-rules' };
    const slots = await tx.list(rulesetKey.under(place));
    const replaced = slots.includes(slotOf(name));
    if (!replaced && slots.length >= RULESETS_PER_PLACE) return { refusal: 'too-many-rulesets' };
    const rules = { name, moves: checked.rules.moves };
    tx.set(rulesetKey(place, slotOf(name)), rules);
    tx.delete(draftKey(person.id, place));
    return { rules, replaced };
  });
}

export const draftOf = (app: App, { place, person }: Caller): Promise<Draft | undefined> =>
  getIfSound(app.store, draftKey(person.id, place));

export function removeRules(app: App, place: string, name: string): Promise<Result<CustomRuleset>> {
  return app.store.transaction(place, async (tx) => {
    const rules = await findRules(tx, place, name);
    if (!rules.ok) return rules;
    if (isBuiltIn(rules.value)) return refused('built-in-rules');
    tx.delete(rulesetKey(place, slotOf(name)));
    const settings = await getIfSound(tx, settingsKey(place));
    if (settings && slotOf(settings.rules) === slotOf(name))
      tx.set(settingsKey(place), { ...settings, rules: 'classic' });
    return ok(rules.value);
  });
}
