import { type ButtonInteraction, bold } from 'discord.js';
import { type Proof, proofOf } from '../../src/app/matches/proof.js';
import { count, defineButton, definePaging, snowflake } from '../../src/discord/button.js';
import type { Context } from '../../src/discord/command.js';
import { refuse, reply, update } from '../../src/discord/reply.js';
import type { Translator } from '../../src/discord/translator.js';
import { pagingButtons } from '../../src/discord/ui/paging.js';
import { marked } from '../../src/discord/ui/user-text.js';
import { COLOURS, lines, panel, rowOf, type View } from '../../src/discord/ui/view.js';
import { chunks } from '../../src/game/lists.js';

const ROUNDS_PER_PAGE = 5;

const show =
  (answer: typeof update) =>
  async (interaction: ButtonInteraction, { app, caller, t }: Context, matchId: string, page = 0) => {
    const found = await proofOf(app, caller, matchId);
    return found.ok ? answer(interaction, proofView(t, found.value, matchId, page)) : refuse(interaction, found.reason);
  };

export const openProof = defineButton('proof', [snowflake], show(reply));
export const proofPage = definePaging('proof-page', [snowflake, count], show(update));

/** A string begins with a move's id, which holds only letters, digits and dashes, but which a user may have chosen. */
const code = (text: string): string => `\`${marked(text)}\``;

function proofView(t: Translator, { inPlay, finished }: Proof, matchId: string, page: number): View {
  const pages = chunks(finished.toReversed(), ROUNDS_PER_PAGE);
  const rounds = pages[page] ?? [];
  const [newest] = rounds;
  return panel(
    COLOURS.open,
    lines(`### 🔒 ${t('proof.title')}`, t('proof.meaning')),
    page === 0 && inPlay && lines(bold(t('proof.inPlay', inPlay)), `\`${inPlay.hash}\``),
    ...rounds.map(({ round, hash, text }) =>
      lines(bold(t('match.round', { round })), `\`${hash}\``, t('proof.string', { text: code(text) })),
    ),
    newest
      ? lines(t('proof.check', newest), code(`printf %s '${newest.text}' | sha256sum`))
      : t(inPlay ? 'proof.pickFirst' : 'history.noRounds'),
    rowOf(...pagingButtons(t, page, pages.length, (to) => proofPage.id(matchId, to))),
  );
}
