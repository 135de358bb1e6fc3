/** The options that several commands share. */

import type {
  AutocompleteInteraction,
  ChatInputCommandInteraction,
  SlashCommandIntegerOption,
  SlashCommandStringOption,
  SlashCommandUserOption,
} from 'discord.js';
import { z } from 'zod';
import type { Refusal } from '../src/app/result.js';
import { MAX_RULESET_NAME, rulesetNames } from '../src/app/settings/custom-rules.js';
import type { Choices } from '../src/app/settings/settings.js';
import { personOf } from '../src/discord/caller.js';
import type { Context } from '../src/discord/command.js';
import { refuse, respond } from '../src/discord/reply.js';
import { english as en, LANGUAGES } from '../src/discord/translator.js';
import { isVisible, plain } from '../src/discord/ui/user-text.js';
import { notice } from '../src/discord/ui/view.js';
import { MAX_FIRST_TO, PACES } from '../src/game/match/match.js';
import { chosenAi, OPPONENT_NAMES, type Person } from '../src/game/match/seat.js';
import { foldName } from '../src/game/names.js';
import type { BoardName } from '../src/game/ratings/season-stats.js';
import type { Period, SeasonLength } from '../src/game/time/calendar.js';

const MAX_SUGGESTIONS = 25;
const MAX_TITLE = 80;

export const firstToOption = (option: SlashCommandIntegerOption): SlashCommandIntegerOption =>
  option.setName('first_to').setDescription(en('commands.options.firstTo')).setMinValue(1).setMaxValue(MAX_FIRST_TO);

export const rulesOption = (option: SlashCommandStringOption): SlashCommandStringOption =>
  option
    .setName('rules')
    .setDescription(en('commands.options.rules'))
    .setAutocomplete(true)
    .setMaxLength(MAX_RULESET_NAME);

export const titleOption = (option: SlashCommandStringOption): SlashCommandStringOption =>
  option.setName('title').setDescription(en('commands.options.title')).setMaxLength(MAX_TITLE);

export const paceOption =
  (description: string) =>
  (option: SlashCommandStringOption): SlashCommandStringOption =>
    option
      .setName('pace')
      .setDescription(description)
      .addChoices(PACES.map((value) => ({ name: en(`paces.${value}`), value })));

export const userOption = (option: SlashCommandUserOption): SlashCommandUserOption =>
  option.setName('user').setDescription(en('commands.options.user'));

export const aiOption =
  (name: string, description: string, required = false) =>
  (option: SlashCommandStringOption): SlashCommandStringOption =>
    option
      .setName(name)
      .setDescription(description)
      .setRequired(required)
      .addChoices(OPPONENT_NAMES.map((value) => ({ name: en(`commands.ais.${value}`), value })));

type ChoiceValue = BoardName | Period | SeasonLength | 'weekly' | 'matches' | 'tournaments';

export const namedChoices = (values: readonly ChoiceValue[]): { name: string; value: string }[] =>
  values.map((value) => ({ name: en(`commands.choices.${value}`), value }));

/** Each language is named in itself. `auto` undoes the choice. */
export const languageOption =
  (description: string) =>
  (option: SlashCommandStringOption): SlashCommandStringOption =>
    option
      .setName('language')
      .setDescription(description)
      .addChoices(
        { name: en('commands.choices.auto'), value: 'auto' },
        ...Object.entries(LANGUAGES).map(([value, { name }]) => ({ name, value })),
      );

export type GivenOptions = Record<string, string | number | boolean>;

/** A command's options by name. */
export function givenOptions({ options }: ChatInputCommandInteraction): GivenOptions {
  const given = options.data[0]?.options ?? options.data;
  return Object.fromEntries(given.flatMap(({ name, value }) => (value === undefined ? [] : [[name, value]])));
}

export const optionsOf = <T>(interaction: ChatInputCommandInteraction, schema: z.ZodType<T>): T =>
  schema.parse(givenOptions(interaction));

export const opponentName = z.enum(OPPONENT_NAMES);
export const aiValue = z.string().transform(chosenAi);

const choices = z
  .object({
    first_to: z.int().min(1).max(MAX_FIRST_TO),
    rules: z.string(),
    ai: aiValue,
    title: z.string().trim(),
    for: z.string().trim(),
    pace: z.enum(PACES),
    seconds: z.int(),
    find: z.string(),
    language: z.string(),
  })
  .partial()
  .transform(
    ({ first_to, for: stake, find, ...rest }): Choices => ({
      ...rest,
      firstTo: first_to,
      title: [stake, rest.title].find((text) => text && isVisible(text)),
      find: find === 'loser' ? find : undefined,
    }),
  );

export const choicesIn = (options: GivenOptions): Choices => choices.parse(options);
export const choicesOf = (interaction: ChatInputCommandInteraction): Choices => choicesIn(givenOptions(interaction));

export const suggest = (interaction: AutocompleteInteraction, names: string[]): Promise<void> =>
  respond(
    interaction,
    names.slice(0, MAX_SUGGESTIONS).map((name) => ({ name, value: name })),
  );

export async function suggestRules(
  interaction: AutocompleteInteraction,
  { app, caller }: Context,
  isOffered = (_name: string): boolean => true,
): Promise<void> {
  const typed = foldName(interaction.options.getFocused().trim());
  const names = (await rulesetNames(app, caller.place)).filter(
    (name) => isOffered(name) && foldName(name).includes(typed),
  );
  await suggest(interaction, names);
}

/** The person that the `user` option names, or else the caller, under their present name. */
export function personNamed({ options }: ChatInputCommandInteraction, { caller }: Context): Person {
  const user = options.getUser('user');
  return user ? personOf(user, options.getMember('user')) : caller.person;
}

/** A refusal about a person names them. */
export function refuseAbout(
  interaction: ChatInputCommandInteraction,
  { caller, t }: Context,
  person: Person,
  reason: Refusal,
): Promise<unknown> {
  const isNamed = (reason === 'no-record' && person.id !== caller.person.id) || reason === 'not-removed';
  return refuse(interaction, reason, isNamed ? notice(t(`about.${reason}`, { name: plain(person.name) })) : undefined);
}
