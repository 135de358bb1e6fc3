import { bold } from 'discord.js';
import { z } from 'zod';
import { type Chosen, choose } from '../../src/app/settings/settings.js';
import { defineSelect } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { type Repliable, refuse, type reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, COLOURS, dotted, lines, menu, panel, row, type View } from '../../src/discord/ui/view.js';
import { PROVISIONAL_MATCHES } from '../../src/game/rating.js';
import { rulesOf } from '../../src/game/rulesets.js';
import { DAILY_MATCHES } from '../../src/game/season-stats.js';
import { OPPONENT_NAMES } from '../../src/game/seat.js';
import { TIER_FLOORS, TIERS } from '../../src/game/tiers.js';
import { characterName } from '../match/characters.js';
import { moveText } from '../match/names.js';
import { tierText } from '../match/ratings.js';
import { rulesTable } from '../match/rules.js';
import { playBot } from '../rps/new-match-buttons.js';

const TOPICS = [
  'start',
  'rules',
  'friends',
  'bots',
  'daily',
  'ladder',
  'groups',
  'ratings',
  'fairness',
  'data',
  'admins',
] as const;
type Topic = (typeof TOPICS)[number];

/** With more moves than this, the first screen lists them and leaves the table to its own topic. */
const MOST_MOVES_AT_START = 5;

function detailsOf(t: Translator, topic: Topic, { rules }: Chosen): string | false {
  const { moves } = rulesOf(rules);
  if (topic === 'start' && moves.length > MOST_MOVES_AT_START)
    return t('help.manyMoves', { moves: t.list(moves.map(({ id }) => moveText(t, rules, id))) });
  if (topic === 'start' || topic === 'rules') return rulesTable(t, rules);
  if (topic === 'bots')
    return lines(
      ...OPPONENT_NAMES.map((ai) =>
        lines(`${bold(characterName(t, ai))} \`${ai}\``, `-# ${t(`characters.${ai}.about`)}`),
      ),
    );
  const floor = (rating: number): string | false => Number.isFinite(rating) && t('help.from', { rating: `${rating}` });
  return (
    topic === 'ratings' &&
    lines(...TIERS.toReversed().map((tier) => dotted(tierText(t, tier), floor(TIER_FLOORS[tier]))))
  );
}

function helpView(t: Translator, topic: Topic, defaults: Chosen): View {
  const values = {
    firstTo: defaults.firstTo,
    pickTime: t.duration(defaults.pickMs),
    placement: PROVISIONAL_MATCHES,
    daily: DAILY_MATCHES,
  };
  const options = TOPICS.map((value) => ({ label: t(`help.topics.${value}.title`), value }));
  return panel(
    COLOURS.open,
    `### ${t(`help.topics.${topic}.title`)}`,
    detailsOf(t, topic, defaults),
    t(`help.topics.${topic}.text`, values),
    menu(chooseTopic.id(), t('help.choose'), options),
    row(button(t('buttons.play'), playBot.id(), 'main')),
  );
}

/** Help teaches the rules that plain `/rps` uses in this place. */
export async function showHelp(
  interaction: Repliable,
  { app, caller, t }: Context,
  topic: Topic,
  answer: (view: View) => ReturnType<typeof reply>,
): Promise<unknown> {
  const defaults = await choose(app, caller.place, { pace: 'live' });
  return defaults.ok ? answer(helpView(t, topic, defaults.value)) : refuse(interaction, defaults.reason);
}

export const chooseTopic = defineSelect('help-topic', [], (interaction, context) =>
  showHelp(interaction, context, z.enum(TOPICS).catch('start').parse(interaction.values[0]), (view) =>
    update(interaction, view),
  ),
);
