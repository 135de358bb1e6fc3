import { bold } from 'discord.js';
import { z } from 'zod';
import { type Chosen, choose } from '../../src/app/settings/settings.js';
import { defineSelect } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { type Repliable, refuse, type reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, COLOURS, dotted, lines, menu, panel, row, type View } from '../../src/discord/ui/view.js';
import { OPPONENT_NAMES } from '../../src/game/match/seat.js';
import { PROVISIONAL_MATCHES } from '../../src/game/ratings/rating.js';
import { DAILY_MATCHES } from '../../src/game/ratings/season-stats.js';
import { TIER_FLOORS, TIERS } from '../../src/game/ratings/tiers.js';
import { characterName } from '../match/characters.js';
import { tierText } from '../match/ratings.js';
import { rulesTable } from '../match/rules.js';
import { playBot } from '../rps/new-match-buttons.js';
import { homeParts } from './home.js';

const TOPICS = [
  'start',
  'rules',
  'friends',
  'bots',
  'daily',
  'ladder',
  'groups',
  'royale',
  'ratings',
  'fairness',
  'data',
  'admins',
] as const;
type Topic = (typeof TOPICS)[number];

function detailsOf(t: Translator, topic: Topic, { rules }: Chosen): string | false {
  if (topic === 'rules') return rulesTable(t, rules);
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

async function helpView(context: Context, topic: Topic, defaults: Chosen): Promise<View> {
  const { t } = context;
  const values = {
    pickTime: t.duration(defaults.pickMs),
    placement: PROVISIONAL_MATCHES,
    daily: DAILY_MATCHES,
  };
  const options = TOPICS.map((value) => ({ label: t(`help.topics.${value}.title`), value }));
  const topics = menu(chooseTopic.id(), t('help.choose'), options);
  if (topic === 'start') return panel(COLOURS.open, ...(await homeParts(context, defaults)), topics);
  return panel(
    COLOURS.open,
    `### ${t(`help.topics.${topic}.title`)}`,
    detailsOf(t, topic, defaults),
    t(`help.topics.${topic}.text`, values),
    topics,
    row(button(t('buttons.play'), playBot.id(), 'main')),
  );
}

/** Help teaches the rules that plain `/rps` uses in this place. */
export async function showHelp(
  interaction: Repliable,
  context: Context,
  topic: Topic,
  answer: (view: View) => ReturnType<typeof reply>,
): Promise<unknown> {
  const defaults = await choose(context.app, context.caller.place, { pace: 'live' });
  return defaults.ok ? answer(await helpView(context, topic, defaults.value)) : refuse(interaction, defaults.reason);
}

export const chooseTopic = defineSelect('help-topic', [], (interaction, context) =>
  showHelp(interaction, context, z.enum(TOPICS).catch('start').parse(interaction.values[0]), (view) =>
    update(interaction, view),
  ),
);
