import { hash } from 'node:crypto';
import { foldName } from '../../game/names.js';
import { checkRuleset, type Doubt } from '../../game/rules/parse-ruleset.js';
import { printRuleset } from '../../game/rules/ruleset.js';
import type { Problem } from '../../game/rules/ruleset-problems.js';
import type { Winner } from '../../game/rules/ruleset-verbs.js';
import { BUILT_IN_NAMES, type CustomRuleset, isBuiltIn, type MatchRules } from '../../game/rules/rulesets.js';
import { draftKey, rulesetKey, settingsKey } from '../../store/keys.js';
import type { Draft } from '../../store/records.js';
import type { Reader } from '../../store/store.js';
import type { App, Caller } from '../app.js';
import { ignoreDamage, ok, type Result, refused } from '../result.js';

export type { Draft };

export const RULESETS_PER_PLACE = 25;
export const MAX_RULESET_NAME = 32;
const FORMER_NAMES_KEPT = 10;
const MAX_FORM_TEXT = 4000;

const tidy = (name: string): string => name.replace(/[\s\p{Cc}]+/gu, ' ').trim();
const spelling = (name: string): string => tidy(name).normalize('NFC').toLowerCase().replaceAll(' ', '-');
/** Keys are ASCII, whatever the name's script. */
const slotOf = (name: string): string => Buffer.from(spelling(name)).toString('base64url');

async function rulesetsIn(reader: Reader, place: string): Promise<(CustomRuleset & { formerNames?: string[] })[]> {
  const slots = await reader.list(rulesetKey.under(place));
  return (await reader.getMany(slots.map((slot) => rulesetKey(place, slot)))).filter((rules) => rules !== undefined);
}

export async function findRules(reader: Reader, place: string, name: string): Promise<Result<MatchRules>> {
  const spelt = spelling(name);
  if (isBuiltIn(spelt)) return ok(spelt);
  const custom = await reader.get(rulesetKey(place, slotOf(name))).catch(ignoreDamage);
  const found =
    custom ?? (await rulesetsIn(reader, place)).find((other) => foldName(spelling(other.name)) === foldName(spelt));
  return found ? ok({ name: found.name, moves: found.moves }) : refused('unknown-rules');
}

/** For a rematch: the rules that had this name, whatever they are called now. */
export async function findRulesAgain(reader: Reader, place: string, name: string): Promise<Result<MatchRules>> {
  const found = await findRules(reader, place, name);
  if (found.ok) return found;
  const renamed = (await rulesetsIn(reader, place)).find(({ formerNames }) => formerNames?.includes(name));
  return renamed ? findRules(reader, place, renamed.name) : found;
}

/** The names of the rulesets that a place can play, the built-in ones first. */
export async function rulesetNames(app: App, place: string): Promise<string[]> {
  return [...BUILT_IN_NAMES, ...(await rulesetsIn(app.store, place)).map(({ name }) => name).sort()];
}

export type Added =
  | { rules: CustomRuleset; replaced: boolean; renamedFrom?: string }
  | { doubts: Doubt[]; draftId: string }
  | { wouldReplace: string; draftId: string }
  | { problems: Problem[] }
  | { refusal: 'built-in-rules' | 'too-many-rulesets' | 'unnamed-rules' };

/** Short enough for a `custom_id`, which a name is not. */
const shortId = (text: string): string => hash('sha256', text).slice(0, 16);
export const rulesetId = (name: string): string => shortId(slotOf(name));
/** What a button calls a ruleset. */
export const rulesId = (rules: MatchRules): string => (isBuiltIn(rules) ? rules : rulesetId(rules.name));

export async function rulesNamedBy(app: App, place: string, id: string): Promise<string | undefined> {
  if (isBuiltIn(id)) return id;
  const rulesets = await rulesetsIn(app.store, place);
  const isIt = (name: string): boolean => rulesetId(name) === id;
  return (rulesets.find(({ name }) => isIt(name)) ?? rulesets.find(({ formerNames }) => formerNames?.some(isIt)))?.name;
}

const draftId = ({ name, text }: Draft): string => shortId(`${name}\n${text}`);

/**
 * The draft takes the place of the ruleset that it began as. Another of its name is replaced only if `isConfirmed`.
 * Text that is not saved is kept as the caller's draft.
 */
export function addRules(app: App, { place, person }: Caller, draft: Draft, isConfirmed = false): Promise<Added> {
  const checked = checkRuleset(draft.text, draft.winner);
  const name = tidy(draft.name);
  return app.store.transaction(place, async (tx) => {
    tx.set(draftKey(person.id, place), draft);
    if ('problems' in checked) return checked;
    if (name === '') return { refusal: 'unnamed-rules' };
    if (isBuiltIn(spelling(name))) return { refusal: 'built-in-rules' };
    const slots = await tx.list(rulesetKey.under(place));
    const replaced = slots.includes(slotOf(name));
    const began = slots.find((slot) => shortId(slot) === draft.editing);
    if (!replaced && !began && slots.length >= RULESETS_PER_PLACE) return { refusal: 'too-many-rulesets' };
    if ('doubts' in checked) return { doubts: checked.doubts, draftId: draftId(draft) };
    if (replaced && began !== slotOf(name) && !isConfirmed) {
      const old = await tx.get(rulesetKey(place, slotOf(name))).catch(ignoreDamage);
      return { wouldReplace: old?.name ?? name, draftId: draftId(draft) };
    }
    const edited = began ? await tx.get(rulesetKey(place, began)).catch(ignoreDamage) : undefined;
    const oldName = edited?.name;
    const formerNames = edited && [...new Set([...(edited.formerNames ?? []), edited.name])].slice(-FORMER_NAMES_KEPT);
    const settings = await tx.get(settingsKey(place)).catch(ignoreDamage);
    if (began) tx.delete(rulesetKey(place, began));
    if (settings && slotOf(settings.rules) === began) tx.set(settingsKey(place), { ...settings, rules: name });
    const rules = { name, moves: checked.rules.moves };
    tx.set(rulesetKey(place, slotOf(name)), { ...rules, formerNames });
    tx.delete(draftKey(person.id, place));
    return { rules, replaced, renamedFrom: oldName === name ? undefined : oldName };
  });
}

export const draftOf = (app: App, { place, person }: Caller): Promise<Draft | undefined> =>
  app.store.get(draftKey(person.id, place)).catch(ignoreDamage);

/** Saves the caller's draft over the ruleset of its name, if it is still the draft that they were asked about. */
export async function confirmDraft(app: App, caller: Caller, id: string): Promise<Result<Added>> {
  const draft = await draftOf(app, caller);
  return draft && draftId(draft) === id ? ok(await addRules(app, caller, draft, true)) : refused('draft-changed');
}

/** Says who wins in the lines of the caller's draft whose verbs we do not know. */
export async function settleDraft(app: App, caller: Caller, id: string, winner: Winner): Promise<Result<Added>> {
  const draft = await draftOf(app, caller);
  return draft && draftId(draft) === id
    ? ok(await addRules(app, caller, { ...draft, winner }))
    : refused('draft-changed');
}

/** A saved ruleset as the text of a form, which holds 4,000 characters. */
export async function rulesToEdit(app: App, place: string, name: string): Promise<Result<Draft>> {
  const rules = await findRules(app.store, place, name);
  if (!rules.ok) return rules;
  if (isBuiltIn(rules.value)) return refused('built-in-rules');
  const text = printRuleset(rules.value);
  const tight = text.length > MAX_FORM_TEXT ? text.replaceAll(', ', ',') : text;
  return tight.length > MAX_FORM_TEXT ? refused('rules-too-long') : ok({ name: rules.value.name, text: tight });
}

export function removeRules(
  app: App,
  place: string,
  name: string,
): Promise<Result<{ name: string; wasDefault: boolean }>> {
  return app.store.transaction(place, async (tx) => {
    const rules = await findRules(tx, place, name);
    if (!rules.ok) return rules;
    if (isBuiltIn(rules.value)) return refused('built-in-rules');
    const slot = slotOf(rules.value.name);
    tx.delete(rulesetKey(place, slot));
    const settings = await tx.get(settingsKey(place)).catch(ignoreDamage);
    const wasDefault = settings !== undefined && slotOf(settings.rules) === slot;
    if (wasDefault) tx.set(settingsKey(place), { ...settings, rules: 'classic' });
    return ok({ name: rules.value.name, wasDefault });
  });
}
