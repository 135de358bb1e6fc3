/** How a tournament's posts look. They outlive any token, so they are the bot's own messages. */

import { subtext } from 'discord.js';
import { isMatch, type StoredTournament } from '../../src/app/active-games/games.js';
import { isSamePing, matchesPinged, stillToPing } from '../../src/app/matches/pings.js';
import { callParts, callPost } from '../../src/app/tournaments/calls.js';
import { signUpPost } from '../../src/app/tournaments/closing.js';
import { removalPost } from '../../src/app/tournaments/entrants.js';
import { tournamentPing } from '../../src/app/tournaments/hooks.js';
import { leftOutPost } from '../../src/app/tournaments/left-out.js';
import { bracketPost, championPost } from '../../src/app/tournaments/rounds.js';
import { checkInPost, onceCheckInPosted } from '../../src/app/tournaments/schedule.js';
import { showPost } from '../../src/discord/delivery/views.js';
import { button, COLOURS, lines, notice, panel, row } from '../../src/discord/ui/view.js';
import { seatOf, userIds } from '../../src/game/match/seat.js';
import { isScheduled, isUnderway } from '../../src/game/tournament/tournament.js';
import { clockText } from '../match/card.js';
import { notRepeated, pingText } from '../match/pings.js';
import { bracketView, endingView } from './bracket.js';
import { play } from './buttons.js';
import { callView, usersCalled } from './call.js';
import { checkInView } from './check-in.js';
import { titleOf } from './texts.js';
import { removalView, signUpCard } from './views.js';

/** Discord allows a channel about five edits in five seconds, and is thought to allow three in six of old messages. */
const BRACKET_GAP_MS = 2000;
const SPECTATOR_GAP_MS = 3000;

const signUp = showPost(signUpPost, {
  isCard: true,
  isNeeded: (game) => !isMatch(game) && game.tournament.phase === 'sign-up' && isScheduled(game.tournament),
  isSpent: (game) =>
    !isMatch(game) && !isUnderway(game.tournament) && game.delivery.posts.some(({ name }) => name === bracketPost.name),
  render: (_, stored: StoredTournament) => (stored.tournament.phase === 'sign-up' ? signUpCard(stored) : undefined),
});

const checkIn = showPost(checkInPost, {
  render({ t, now, users }, stored: StoredTournament) {
    const { phase, entrants } = stored.tournament;
    const ping = users.filter((user) => seatOf(entrants, user) >= 0);
    return phase === 'sign-up' && ping.length > 0
      ? { ...checkInView(t, onceCheckInPosted(stored, now)), ping }
      : undefined;
  },
  follow(t, stored) {
    if (stored.tournament.phase !== 'sign-up') return { view: 'deleted' };
    const awaited = userIds(stored.tournament.entrants).filter((user) => !stored.checkedIn?.includes(user));
    return { view: { ...checkInView(t, stored), awaited } };
  },
});

const bracket = showPost(bracketPost, {
  isNeeded: () => true,
  render: ({ t }, { tournament, canAttach }: StoredTournament) => bracketView(t, tournament, canAttach),
  follow: (t, { tournament, canAttach }) => ({ view: bracketView(t, tournament, canAttach), gapMs: BRACKET_GAP_MS }),
});

/** A call is deleted when its round is over or called off, since the bracket has the results. */
const call = showPost(callPost, {
  render({ t }, { tournament }: StoredTournament, { wave, part }) {
    const games = callParts(tournament, wave)[part] ?? [];
    const isDue = tournament.phase === 'running' && tournament.wave === wave;
    return isDue ? { ...callView(t, tournament, games), ping: usersCalled(tournament, games) } : undefined;
  },
  follow(t, { tournament }, [{ wave, part } = { wave: 0, part: 0 }]) {
    const games = callParts(tournament, wave)[part] ?? [];
    if (wave < tournament.wave || tournament.phase !== 'running') return { view: 'deleted' };
    return {
      view: {
        ...callView(t, tournament, games),
        awaited: usersCalled(
          tournament,
          games.filter(({ result }) => !result),
        ),
      },
      gapMs: games.some(({ latest }) => latest) ? SPECTATOR_GAP_MS : undefined,
    };
  },
});

/** A tournament's matches have different deadlines. Only a reminder shows one, which is the first of them. */
const ping = showPost(tournamentPing, {
  async render({ app, place, t }, { tournament }: StoredTournament, ...pings) {
    const matches = (await matchesPinged(app.store, place, pings)).filter(
      (stored) => stillToPing(stored, pings).length > 0,
    );
    const users = matches.flatMap((stored) => stillToPing(stored, pings));
    const reminded = matches.filter(({ match }) => pings.some((one) => one.isReminder && one.match === match.id));
    const deadlines = reminded.flatMap(({ match }) => (match.phase === 'over' ? [] : match.deadline));
    const countdown = deadlines.length > 0 ? Math.min(...deadlines) : undefined;
    const clock = clockText(t, { ...tournament, countdown });
    const text = lines(pingText(t, users, titleOf(t, tournament), pings), subtext(clock));
    const view = panel(COLOURS.open, text, row(button(t('buttons.play'), play.id(tournament.id), 'main')));
    return users.length > 0 ? { ...view, ping: users } : undefined;
  },
  follow: (_t, { awaited }, pings, later) => ({
    view: notRepeated(pings, later).some((sent) => awaited.some((other) => isSamePing(other, sent)))
      ? 'unchanged'
      : 'deleted',
  }),
});

const removal = showPost(removalPost, {
  render: ({ t, users: [user] }, { tournament }: StoredTournament) =>
    user && isUnderway(tournament) ? removalView(t, tournament, user) : undefined,
  follow: (_t, { tournament }) => ({ view: isUnderway(tournament) ? 'unchanged' : 'deleted' }),
});

const leftOut = showPost(leftOutPost, {
  render({ t, users }, { tournament }: StoredTournament, { why }) {
    if (why === 'removed' && isUnderway(tournament)) return undefined;
    const text = t(`tournament.leftOut.${why}`, { title: titleOf(t, tournament) });
    return users.length > 0 ? { ...notice(text), ping: users } : undefined;
  },
});

const champion = showPost(championPost, {
  render: ({ t }, { tournament, canAttach }: StoredTournament) => endingView(t, tournament, canAttach),
});

export const posts = [signUp, checkIn, bracket, call, ping, removal, leftOut, champion];
