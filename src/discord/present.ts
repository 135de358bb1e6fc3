/** Answers an interaction with a match's or tournament's messages, and keeps the routes by which to edit them later. */
import { type ActiveGame, amend, isMatch, nameOf, type TokenRoute } from '../app/matches/active-games.js';
import { discard, type Opened } from '../app/matches/open.js';
import { seatOf } from '../game/seat.js';
import type { Objection } from './catalogue/refusals.js';
import type { Message } from './message.js';
import { type Handled, isBotPresent, type Request } from './request.js';
import type { Sent } from './responder.js';
import { cardOf, pickerOf } from './views/live.js';

/** For the public card and the caller's picker: send a new message, or change the one that was clicked. */
export interface Ways {
  card?: 'new' | 'clicked';
  picker?: 'new' | 'clicked';
}

interface Routes {
  card?: Sent;
  picker?: Sent;
}

const routeOf = ({ isPrivate: _isPrivate, ...route }: Sent): TokenRoute => route;

const isNewer = (sent: Sent | undefined, old: TokenRoute | undefined): sent is Sent =>
  sent !== undefined && sent.expiresAt >= (old?.expiresAt ?? 0);

function withRoutes(request: Request, live: ActiveGame, { card, picker }: Routes): ActiveGame | undefined {
  const { id } = request.caller.person;
  let next = live;
  if (isNewer(card, live.card?.route)) {
    next = { ...next, card: { messageId: card.messageId, route: routeOf(card), viaChannel: isBotPresent(request) } };
  }
  // Whoever has just erased their data has no seat, and must not be written back.
  if (isMatch(next) && seatOf(next.match.seats, id) >= 0 && isNewer(picker, next.pickers[id]))
    next = { ...next, pickers: { ...next.pickers, [id]: routeOf(picker) } };
  return next === live ? undefined : next;
}

/** Saves first and tells afterwards: `change` runs while the painter keeps off the messages that we are about to draw. */
export function present(
  request: Request,
  name: string,
  ways: Ways,
  change: () => Promise<ActiveGame | Objection>,
): Handled {
  return draw(request, name, ways, change).then((routes) => (typeof routes === 'string' ? routes : undefined));
}

function draw(
  request: Request,
  name: string,
  ways: Ways,
  change: () => Promise<ActiveGame | Objection>,
  ping?: string[],
): Promise<Routes | Objection> {
  const { app, respond, painter, onError } = request;
  const userId = request.caller.person.id;
  return painter.hold(name, [...(ways.card ? ['card'] : []), ...(ways.picker ? [userId] : [])], async (write) => {
    const live = await change();
    if (typeof live === 'string') return live;
    // The change is saved, so a message that fails is no reason to tell the player to try again.
    const send = (surface: string, way: 'new' | 'clicked', message: Message): Promise<Sent | undefined> =>
      write(surface, live, message, () =>
        way === 'clicked' ? respond.update(message) : respond.reply(message, surface === 'card' ? 'public' : 'private'),
      ).catch((error: unknown) => void onError(error));
    const routes: Routes = {};
    if (ways.card) routes.card = await send('card', ways.card, { ...cardOf(live), ping });
    if (ways.card === 'new' && (!routes.card || routes.card.isPrivate)) return routes;
    if (ways.picker && isMatch(live)) routes.picker = await send(userId, ways.picker, pickerOf(live, userId));
    // An ending is never drawn again, so it needs no route.
    if (live.clearAt === undefined)
      await amend(app, live, (stored) => withRoutes(request, stored, routes)).catch(onError);
    return routes;
  });
}

/** Shows something just opened. If nobody can see it, it is taken back. */
export async function presentNew(request: Request, live: ActiveGame, ways: Ways, ping?: string[]): Handled {
  const routes = await draw(request, nameOf(live), ways, async () => live, ping);
  if (typeof routes === 'string') return routes;
  const first = ways.card ? routes.card : routes.picker;
  const isHidden = ways.card !== undefined && first?.isPrivate;
  if (first && !isHidden) return undefined;
  await discard(request.app, live);
  return isHidden ? 'forced-private' : 'fault';
}

/** The card and the opener's picker. A solo match is all picker, and a rematch reuses the clicked one. */
export async function presentOpened(request: Request, opened: Opened | Objection): Handled {
  if (typeof opened === 'string') return opened;
  const { invited, kind } = opened.table.match;
  if (kind === 'solo') return presentNew(request, opened.table, { picker: 'clicked' });
  const ping = opened.shouldPing && invited?.kind === 'person' ? [invited.id] : [];
  return presentNew(request, opened.table, { card: 'new', picker: 'new' }, ping);
}
