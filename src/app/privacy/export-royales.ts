import { standingOf } from '../../game/royale/standing.js';
import { rulesName } from '../../game/rules/rulesets.js';
import { royalePicksKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import type { Ref } from '../discord.js';
import { ignoreDamage } from '../result.js';
import { royalesOf } from '../royales/leave.js';
import { readRoyale } from '../royales/stored-royale.js';

async function describe(reader: Reader, ref: Ref, userId: string): Promise<object> {
  const stored = await readRoyale(reader, ref);
  const player = await reader.get(royalePicksKey(ref.place, ref.id, userId)).catch(ignoreDamage);
  const isOrganiser = stored?.organiser?.id === userId;
  const person = player?.person ?? (isOrganiser ? stored.organiser : undefined);
  return {
    ...ref,
    kind: 'royale',
    channelId: stored?.channelId,
    title: stored?.royale.title,
    rules: stored && rulesName(stored.royale.rules),
    isOrganiser,
    name: person?.name,
    username: person?.username,
    picks: player?.picks,
    hearts: stored && player && standingOf(stored.royale, player).hearts,
  };
}

/** With the user's own picks, and nobody else's. */
export const royalesToExport = async (reader: Reader, userId: string): Promise<object[]> =>
  Promise.all((await royalesOf(reader, userId)).map((ref) => describe(reader, ref, userId)));
