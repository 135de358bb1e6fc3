import { NO_TIME_ZONE } from '../../src/app/settings/settings.js';
import type { Command } from '../../src/discord/command.js';
import { refuse } from '../../src/discord/reply.js';
import { isBuiltIn } from '../../src/game/rules/rulesets.js';
import { zonesLike } from '../../src/game/time/time-zones.js';
import { suggest, suggestRules } from '../options.js';
import { dailyResults } from './daily-post.js';
import { data } from './definition.js';
import { liveBoard } from './live-board.js';
import { banPlayer, listBans, removePlayer, unbanPlayer } from './moderation.js';
import { fixComponents } from './problems.js';
import { confirmLink, roles } from './roles.js';
import { openRules, openRulesForm, removeRuleset, rulesComponents } from './rules.js';
import { askToEndSeason, newSeason, seasonAnnouncement } from './seasons.js';
import { setUpComponents } from './set-up.js';
import { settings } from './settings.js';
import { sendStandings } from './standings.js';

const SUBCOMMANDS: Record<string, Command['execute']> = {
  settings,
  'new-season': askToEndSeason,
  standings: sendStandings,
  'live-board': liveBoard,
  roles,
  'remove-player': removePlayer,
  ban: banPlayer,
  unban: unbanPlayer,
  bans: listBans,
  'add-rules': openRulesForm,
  'edit-rules': openRules,
  'remove-rules': removeRuleset,
};

const zoneChoices = (typed: string): string[] => [
  ...(NO_TIME_ZONE.startsWith(typed.trim().toLowerCase()) ? [NO_TIME_ZONE] : []),
  ...zonesLike(typed),
];

export const rpsAdmin: Command = {
  data,

  execute(interaction, context) {
    // A server can override who sees a command, so its default permission is no guard. Nor is it one for buttons.
    if (!context.caller.isManager) return refuse(interaction, 'not-manager');
    return (
      SUBCOMMANDS[interaction.options.getSubcommand()]?.(interaction, context) ?? refuse(interaction, 'unknown-control')
    );
  },

  autocomplete: (interaction, context) =>
    interaction.options.getFocused(true).name === 'time_zone'
      ? suggest(interaction, zoneChoices(interaction.options.getFocused()))
      : suggestRules(
          interaction,
          context,
          (name) => interaction.options.getSubcommand() === 'settings' || !isBuiltIn(name),
        ),
  components: [newSeason, confirmLink, ...rulesComponents, ...setUpComponents, ...fixComponents],
  posts: [seasonAnnouncement, dailyResults],
};
