import { type MatchTerms, type Pace, SLOW, type Terms } from '../../game/match/match.js';
import type { ChosenAi } from '../../game/match/seat.js';
import { rulesName } from '../../game/rules/rulesets.js';
import { settingsKey } from '../../store/keys.js';
import type { Settings } from '../../store/records.js';
import type { Reader } from '../../store/store.js';
import type { App } from '../app.js';
import { ignoreDamage, ok, type Result, refused } from '../result.js';
import { findRules } from './custom-rules.js';

export type { Settings };

export const PICK_SECONDS = { min: 15, max: 600 } as const;
/** As a change, it unsets the zone. */
export const NO_TIME_ZONE = 'none';
const DEFAULT_SETTINGS: Settings = { firstTo: 2, ai: 'mix', pickSeconds: 120, rules: 'classic' };

export const settingsOf = async (reader: Reader, place: string): Promise<Settings> =>
  (await reader.get(settingsKey(place)).catch(ignoreDamage)) ?? DEFAULT_SETTINGS;

/** What a command may choose. The place's settings fill in the rest. */
export interface Choices {
  firstTo?: number;
  rules?: string;
  ai?: ChosenAi;
  title?: string;
  pace?: Pace;
  /** For a pick. */
  seconds?: number;
  find?: 'winner' | 'loser';
  /** The options that were given and can have no effect. */
  ignored?: string[];
}

export interface Chosen extends Terms, Pick<Choices, 'find'> {
  ai: ChosenAi;
  /** Who typed the title, if that was for an earlier match. */
  titleBy?: string;
  ignored?: string[];
}

export async function choose(app: App, place: string, choices: Choices): Promise<Result<Chosen>> {
  const settings = await settingsOf(app.store, place);
  const found = await findRules(app.store, place, choices.rules ?? settings.rules);
  // A default that is damaged must not stop plain `/rps`.
  const rules = found.ok || choices.rules !== undefined ? found : ok('classic' as const);
  if (!rules.ok) return rules;
  const { firstTo = settings.firstTo, ai = settings.ai, title, find, ignored } = choices;
  const terms = { rules: rules.value, firstTo, ai, title, find, ignored };
  const { pace = settings.pace, seconds } = choices;
  if (pace === 'slow' && seconds !== undefined) return refused('seconds-when-slow');
  return ok({ ...terms, ...timing({ ...settings, pickSeconds: seconds ?? settings.pickSeconds }, pace) });
}

export const timing = ({ pickSeconds }: Settings, pace: Pace | undefined): Pick<MatchTerms, 'pickMs' | 'pace'> =>
  pace === 'slow' ? { pace, pickMs: SLOW.pickMs } : { pickMs: pickSeconds * 1000 };

export function changeSettings(app: App, place: string, changes: Partial<Settings>): Promise<Result<Settings>> {
  return app.store.transaction(place, async (tx) => {
    const old = await settingsOf(tx, place);
    const rules = await findRules(tx, place, changes.rules ?? old.rules);
    if (!rules.ok) return rules;
    const settings = {
      firstTo: changes.firstTo ?? old.firstTo,
      ai: changes.ai ?? old.ai,
      pickSeconds: changes.pickSeconds ?? old.pickSeconds,
      rules: rulesName(rules.value),
      pace: changes.pace ?? old.pace,
      timeZone: changes.timeZone === NO_TIME_ZONE ? undefined : (changes.timeZone ?? old.timeZone),
      language: changes.language === 'auto' ? undefined : (changes.language ?? old.language),
    };
    tx.set(settingsKey(place), settings);
    return ok(settings);
  });
}
