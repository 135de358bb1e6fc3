import type { App } from '../app/app.js';
import {
  type ActiveGame,
  amend,
  type Card,
  isMatch,
  type StoredMatch,
  type StoredTournament,
  type TokenRoute,
} from '../app/matches/active-games.js';
import { gamesInPlay } from '../game/tournament.js';
import type { Api, Ready } from './api.js';
import { isClosedThread, isDeadToken, isFinal, isForbidden, isGone } from './errors.js';
import type { Message } from './message.js';
import type { Surface } from './painter.js';
import { bracketView } from './views/bracket.js';
import { cardOf, pickerOf } from './views/live.js';
import { callView } from './views/tournament.js';

/** Discord is thought to allow a channel three edits of old messages in six seconds. */
const BRACKET_GAP_MS = 2000;

/** The messages that show a match or tournament, and the route by which each can still be reached. */
export class Surfaces {
  constructor(
    private readonly app: App,
    private readonly api: Api,
  ) {}

  of(live: ActiveGame): Surface[] {
    const { card } = live;
    const cards = card
      ? [
          this.surface(
            'card',
            () => cardOf(live),
            (ready) => this.editCard(live, card, ready),
          ),
        ]
      : [];
    return [...cards, ...(isMatch(live) ? this.pickers(live) : this.tournamentPosts(live))];
  }

  private surface(name: string, render: () => Message, send: (ready: Ready) => Promise<void>): Surface {
    return { name, render, deliver: async (message) => send(await this.api.prepare(message)) };
  }

  private isLive(route: TokenRoute | undefined): route is TokenRoute {
    return route !== undefined && route.expiresAt > this.app.clock.now();
  }

  private pickers(table: StoredMatch): Surface[] {
    const reachable = Object.entries(table.pickers).filter(([, route]) => this.isLive(route));
    return reachable.map(([userId, route]) =>
      this.surface(
        userId,
        () => pickerOf(table, userId),
        async (ready) => {
          try {
            await this.api.edit(route, ready);
          } catch (error) {
            if (!isDeadToken(error) && !isGone(error)) throw error;
            await amend(this.app, table, ({ pickers: { [userId]: dead, ...pickers }, ...stored }) =>
              dead?.token === route.token ? { ...stored, pickers } : undefined,
            );
          }
        },
      ),
    );
  }

  /** By its token, or else through the channel. A route that fails for good is forgotten, and never tried again. */
  private async editCard(live: ActiveGame, card: Card, ready: Ready): Promise<void> {
    const replaceCard = (next: Card | undefined): Promise<ActiveGame | undefined> =>
      amend(this.app, live, (stored) =>
        stored.card && stored.card.route?.token === card.route?.token ? { ...stored, card: next } : undefined,
      );
    try {
      if (this.isLive(card.route) && (await succeeds(this.api.edit(card.route, ready), isDeadToken))) return;
      const viaChannel =
        card.viaChannel &&
        (await succeeds(
          this.api.editInChannel(live.channelId, card.messageId, ready),
          (error) => isForbidden(error) || isClosedThread(error),
        ));
      if (!viaChannel && isMatch(live) && live.settlement) {
        // Forgetting the card first makes sure that the result is posted once.
        if (await replaceCard(undefined)) await this.postResult(live, card, ready);
      } else if (card.route || viaChannel !== card.viaChannel)
        await replaceCard({ messageId: card.messageId, viaChannel });
    } catch (error) {
      if (!isGone(error)) throw error;
      await replaceCard(undefined);
    }
  }

  private async postResult(table: StoredMatch, card: Card, ready: Ready): Promise<void> {
    const [newest] = Object.values(table.pickers).sort((a, b) => b.expiresAt - a.expiresAt);
    try {
      if (this.isLive(newest)) await this.api.followUp(newest.token, ready, 'public');
    } catch (error) {
      // With the card back, the painter tries again.
      if (!isFinal(error))
        await amend(this.app, table, (stored) => ({
          ...stored,
          card: { messageId: card.messageId, viaChannel: false },
        }));
      throw error;
    }
  }

  private tournamentPosts(venue: StoredTournament): Surface[] {
    if (venue.tournament.wave === 0) return [];
    const bracket = this.surface(
      'bracket',
      () => bracketView(venue.tournament, venue.canAttach),
      (ready) => this.showBracket(venue, ready),
    );
    const call = this.surface(
      'call',
      () => callView(venue.tournament),
      (ready) => this.showCall(venue, ready),
    );
    return [{ ...bracket, gapMs: BRACKET_GAP_MS }, call];
  }

  private async showBracket(venue: StoredTournament, ready: Ready): Promise<void> {
    const { channelId, bracketMessageId, tournament } = venue;
    if (bracketMessageId && (await succeeds(this.api.editInChannel(channelId, bracketMessageId, ready), isGone)))
      return;
    const { id } = await this.api.post(channelId, ready, `b${bracketMessageId ?? tournament.id}`);
    await amend(this.app, venue, (stored) => ({ ...stored, bracketMessageId: id }));
  }

  /** One new message for each wave, since edits never ping. The last one is edited to give the ending. */
  private async showCall(venue: StoredTournament, ready: Ready): Promise<void> {
    const { channelId, call, tournament } = venue;
    const { wave, phase } = tournament;
    if (phase !== 'running') {
      if (call) await succeeds(this.api.editInChannel(channelId, call.messageId, ready), isGone);
    } else if (call?.wave !== wave && gamesInPlay(tournament).length > 0) {
      const { id } = await this.api.post(channelId, ready, `${tournament.id}-${wave}`);
      await amend(this.app, venue, (stored) => ({ ...stored, call: { wave, messageId: id } }));
    }
  }
}

/** False for the failure that the caller expects. Any other is thrown. */
async function succeeds(call: Promise<unknown>, isExpected: (error: unknown) => boolean): Promise<boolean> {
  try {
    await call;
    return true;
  } catch (error) {
    if (isExpected(error)) return false;
    throw error;
  }
}
