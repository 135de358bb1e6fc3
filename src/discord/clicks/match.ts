import { nameOf, readLive, type StoredMatch, tableName } from '../../app/matches/active-games.js';
import { act, pick, pickAgainstAi, type SimpleAction, seatedAt } from '../../app/matches/play.js';
import { type Rematch, rematch, replayAi, setShared } from '../../app/matches/rematch.js';
import { pastMatch } from '../../app/records/history.js';
import type { Refusal } from '../../app/refusal.js';
import { words } from '../catalogue/index.js';
import { notice } from '../message.js';
import { present, presentOpened, type Ways } from '../present.js';
import { type Click, type ClickHandlers, type Handled, whyNotPublic } from '../request.js';
import { duelCard } from '../views/duel.js';
import { cardOf, pickerOf } from '../views/live.js';
import { partyCard } from '../views/party.js';
import { sharedResult, soloView } from '../views/solo.js';

/** Whether the clicked message still has the clicked button, as it does when we could not reach it to take that off. */
const stillOffers = ({ interaction }: Click): boolean =>
  JSON.stringify(interaction.message?.components).includes(`"${interaction.customId}"`);

/** A click brings a new token, and with it the chance to show an ending that we had no way to show. */
async function showEnding(click: Click, id: string, ways: Ways): Promise<void> {
  const { app, caller, respond } = click;
  const table = (await readLive(app, tableName(caller.place, id))) as StoredMatch | undefined;
  if (table) return void (await respond.update(ways.card ? cardOf(table) : pickerOf(table, caller.person.id)));
  const past = await pastMatch(app, caller.place, id);
  if (typeof past === 'string') return void (await respond.update(notice(words.match.gone)));
  const { match, result } = past;
  if (match.kind === 'solo') await respond.update(soloView(match, {}));
  else if (ways.card)
    await respond.update(match.kind === 'party' ? partyCard(match) : duelCard(match, result.settlement));
}

async function onMatch(click: Click, id: string, ways: Ways, change: () => Promise<StoredMatch | Refusal>): Handled {
  const name = tableName(click.caller.place, id);
  const refusal = await present(click, name, ways, change);
  if (refusal === 'match-over' && stillOffers(click)) await showEnding(click, id, ways);
  // The picker is behind the match, so bring it up to date.
  if (refusal === 'stale-round' && stillOffers(click))
    await present(click, name, ways, () => seatedAt(click.app, click.caller, id));
  return refusal;
}

const showRematch = (click: Click, answer: Rematch, ways: Ways): Handled =>
  typeof answer === 'string' || !('joined' in answer)
    ? presentOpened(click, answer)
    : present(click, nameOf(answer.joined), ways, async () => answer.joined);

const acting =
  (type: SimpleAction, ways: Ways) =>
  (click: Click, id: string): Handled =>
    onMatch(click, id, ways, () => act(click.app, click.caller, id, type));

// Answering on the card renews the card's token, so a picker always follows as a message of its own.
const CARD: Ways = { card: 'clicked' };
const CARD_THEN_PICKER: Ways = { card: 'clicked', picker: 'new' };
const PICKER: Ways = { picker: 'clicked' };

export const matchClicks = {
  accept: acting('join', CARD_THEN_PICKER),
  join: acting('join', CARD_THEN_PICKER),
  decline: acting('decline', CARD),
  cancel: acting('cancel', CARD),
  leave: acting('leave', CARD),
  start: acting('start', CARD),
  forfeit: acting('forfeit', CARD),
  'give-up': acting('forfeit', PICKER),
  pick: (click, id) => onMatch(click, id, CARD_THEN_PICKER, () => seatedAt(click.app, click.caller, id)),
  move: (click, id, round, position) =>
    onMatch(click, id, PICKER, () => pick(click.app, click.caller, id, { round, position })),
  'solo-move': (click, id, round, position) =>
    onMatch(click, id, PICKER, () => pickAgainstAi(click.app, click.caller, id, { round, position })),

  'solo-rematch': async (click, id) => showRematch(click, await replayAi(click.app, click.caller, id), PICKER),
  rematch: async (click, id) =>
    whyNotPublic(click) ?? showRematch(click, await rematch(click.app, click.caller, id), { picker: 'new' }),

  async share(click, id) {
    const { app, caller, respond } = click;
    if (whyNotPublic(click) === 'forced-private') return 'forced-private';
    const past = await setShared(app, caller, id, true);
    if (typeof past === 'string') return past;
    const sent = await respond
      .reply(sharedResult(past.match), 'public')
      .catch((error: unknown) => void click.onError(error));
    if (sent) return undefined;
    await setShared(app, caller, id, false);
    return 'fault';
  },
} satisfies Partial<ClickHandlers>;
