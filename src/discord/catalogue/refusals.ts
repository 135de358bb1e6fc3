import { OPEN_MATCHES_PER_USER, PARTIES_PER_PLACE } from '../../app/matches/open.js';
import { OPENINGS_PER_MINUTE } from '../../app/matches/opening-rate.js';
import type { Refusal } from '../../app/refusal.js';
import { RULESETS_PER_PLACE } from '../../app/settings/custom-rules.js';
import { TOURNAMENTS_PER_PLACE } from '../../app/tournaments/tournaments.js';
import { PARTY_SIZE } from '../../game/match.js';
import { MIN_ENTRANTS } from '../../game/tournament.js';

const fromTheGame: Record<Refusal, string> = {
  'match-over': 'That match is over. Start another with `/rps`.',
  'not-seated': "You're not in this match. Start your own with `/rps`.",
  'not-invited': 'This challenge is for someone else. Start your own with `/rps`.',
  'not-host': 'Only the host can do that.',
  'own-challenge': "You can't accept your own challenge.",
  'already-joined': "You're already in.",
  'already-started': 'Too late: this one has already started.',
  'not-started': "This one hasn't started yet.",
  'party-full': `This party is full at ${PARTY_SIZE.max} players.`,
  'party-too-small': `A party needs at least ${PARTY_SIZE.min} players.`,
  'knocked-out': "You're out of this one. Better luck next time!",
  'already-picked': "You've already picked this round. Your first pick stands.",
  'stale-round': "That round is over, so this press didn't count.",
  'unknown-move': "That move isn't in this game.",
  'not-due': "There's still time.",
  'too-many-open': `You have ${OPEN_MATCHES_PER_USER} unfinished matches here. Finish or cancel one first.`,
  'too-fast': `That's ${OPENINGS_PER_MINUTE} matches in a minute! Take a breath and try again.`,
  'too-many-parties': `There are already ${PARTIES_PER_PLACE} parties here. Join one, or wait for one to end.`,
  'too-many-tournaments': `There are already ${TOURNAMENTS_PER_PLACE} tournaments here. Join one, or wait for one to end.`,
  'too-many-rulesets': `This server already has ${RULESETS_PER_PLACE} rulesets. Remove one with \`/rps-admin remove-rules\` first.`,
  'challenge-self': "You can't challenge yourself. Plain `/rps` plays me.",
  'challenges-off': 'That player has turned challenges off.',
  'former-player': "That player isn't around any more.",
  'rematch-offered': 'A rematch is already on. Look for its card in the channel.',
  'already-shared': "You've already shared this result.",
  'unknown-match': 'I no longer have that match.',
  'unknown-rules': "There's no ruleset by that name here. Choose one from the list that appears as you type.",
  'built-in-rules': "That's the name of a built-in ruleset, and those can't be changed.",
  'unnamed-rules': 'The ruleset needs a name.',
  'unknown-season': "That season hasn't happened here yet.",
  'season-changed': 'A new season has already started.',
  'no-record': 'No finished matches here yet. `/rps` starts one.',
  'not-ranked': "You're not on this board yet.",
  'tournament-over': 'That tournament is over.',
  'tournament-full': 'This tournament is full.',
  'tournament-too-small': `A tournament needs at least ${MIN_ENTRANTS} players.`,
  'not-organiser': 'Only the host or a server manager can do that.',
  'not-entered': "You're not in this tournament.",
  'no-game-due': "You have no match to play right now. If you're still in, I'll ping you for the next.",
};

export const refusals = {
  ...fromTheGame,
  busy: "I'm busy right now. Please try again in a moment.",
  fault: 'Something went wrong on my side. Please try again.',
  'unknown-control': "I don't recognise that any more. `/rps` starts a new match.",
  'challenge-bot': "Other bots can't press buttons. Plain `/rps` plays me.",
  'alone-here': "It's only us two here. Try that in a server or a chat with friends, or play me with plain `/rps`.",
  'forced-private':
    'Nobody else can see what I post for you here. You need the **Use External Apps** and **Send Messages** permissions, or an admin can add me to the server.',
  'bot-absent':
    'Tournaments need me to be in the server, with the **View Channel** and **Send Messages** permissions. `/rps-party` works without.',
  'cannot-post': 'To run a tournament here I need the **View Channel** and **Send Messages** permissions.',
  'cannot-post-in-thread':
    'To run a tournament here I need the **View Channel** and **Send Messages in Threads** permissions.',
  'post-refused':
    "Discord won't let me post here, so I haven't started. An admin can add me to the server as a bot, with access to this channel. Then press Start again: the sign-ups are kept.",
  'post-refused-in-thread':
    "Discord won't let me post in this thread, so I haven't started. Mention me here to add me to it, or ask an admin to add me to the server as a bot. Then press Start again: the sign-ups are kept.",
  'cannot-attach':
    'I need the **Attach Files** permission to send your data here. The command also works in a DM with me.',
  'not-manager': 'You need the **Manage Server** permission for that.',
  'not-your-tells': 'Tells are private. See your own with `/rps-stats`.',
  'they-are-not-entered': "That person isn't in this tournament.",
};

/** A refusal from the game, or one that only Discord has. */
export type Objection = keyof typeof refusals;
