/** The front door: the first screen of `/rps-help`, and the welcome in a new server. */

import { subtext } from 'discord.js';
import { welcomePost } from '../../src/app/servers/welcome.js';
import type { Chosen } from '../../src/app/settings/settings.js';
import type { Context } from '../../src/discord/command.js';
import { showPost } from '../../src/discord/delivery/views.js';
import type { Translator } from '../../src/discord/translator.js';
import { hostLine } from '../../src/discord/ui/host.js';
import { button, COLOURS, dotted, lines, type Part, panel, row, rowOf } from '../../src/discord/ui/view.js';
import { rulesOf } from '../../src/game/rules/rulesets.js';
import { moveText } from '../match/names.js';
import { nextStepButton } from '../match/next-step.js';
import { rulesTable } from '../match/rules.js';
import { challengeFriend, playBot } from '../rps/new-match-buttons.js';
import { unfinishedParts } from '../rps/resume.js';
import { openSetUp } from '../rps-admin/set-up.js';
import { openBoards } from '../rps-leaderboard/board.js';

const COMMANDS = ['rps', 'rps-party', 'rps-royale', 'rps-tournament', 'rps-stats', 'rps-history'];
/** With more moves than this, the first screen lists them and leaves the table to its own topic. */
const MOST_MOVES = 5;
const MATCHES_SHOWN = 3;

const frontButtons = (t: Translator, canSetUp: boolean): Part[] => [
  row(button(t('buttons.play'), playBot.id(), 'main'), button(t('buttons.challenge'), challengeFriend.id(), 'main')),
  rowOf(
    nextStepButton(t, 'puzzle'),
    nextStepButton(t, 'ladder'),
    button(t('buttons.boards'), openBoards.id()),
    canSetUp && button(t('buttons.setUp'), openSetUp.id()),
  ),
];

export async function homeParts(context: Context, { rules, firstTo }: Chosen): Promise<Part[]> {
  const { t, caller } = context;
  const { moves } = rulesOf(rules);
  const whoBeatsWhom =
    moves.length > MOST_MOVES
      ? t('help.manyMoves', { moves: t.list(moves.map(({ id }) => moveText(t, rules, id))) })
      : rulesTable(t, rules);
  return [
    ...(await unfinishedParts(context, t('resume.title'), MATCHES_SHOWN)),
    lines(`### ${t('help.topics.start.title')}`, whoBeatsWhom, t('help.topics.start.text', { firstTo })),
    ...frontButtons(t, caller.isManager),
    lines(subtext(dotted(...COMMANDS.map((name) => `\`/${name}\``))), hostLine(t, context.host)),
  ];
}

export const welcomeView = showPost(welcomePost, {
  render: ({ t }) => panel(COLOURS.open, t('home.welcome'), ...frontButtons(t, true)),
});
