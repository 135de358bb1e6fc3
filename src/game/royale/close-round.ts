import { moveIds } from '../rules/ruleset.js';
import { rulesOf } from '../rules/rulesets.js';
import { countMoves, scoreOf } from '../rules/scoring.js';
import { headcountOf } from './pick.js';
import { podiumOf } from './podium.js';
import {
  isInLobby,
  ROYALE_ROUNDS,
  ROYALE_SIZE,
  type Royale,
  type RoyaleEnding,
  type RoyalePlayer,
  type RoyaleRound,
} from './royale.js';
import { isSafe, isUnplayed, standingOf } from './standing.js';

const UNPLAYED_ROUNDS = 2;

/** Only those who have a heart make up the crowd that a move is scored against. */
function judgeRound(royale: Royale, players: readonly RoyalePlayer[]): RoyaleRound {
  const rules = rulesOf(royale.rules);
  const crowd = players
    .map((player) => ({ pick: player.picks[royale.rounds.length], hearts: standingOf(royale, player).hearts }))
    .filter(({ hearts }) => hearts > 0);
  const counts = countMoves(crowd.map(({ pick }) => pick));
  if (counts.length === 0) return { counts, safe: [], wentOut: 0 };

  const bestScore = Math.max(...counts.map(([move]) => scoreOf(rules, move, counts)));
  const safe = moveIds(rules).filter((move) => scoreOf(rules, move, counts) >= bestScore);
  return { counts, safe, wentOut: crowd.filter(({ pick, hearts }) => hearts === 1 && !isSafe({ safe }, pick)).length };
}

function endingOf(royale: Royale, players: readonly RoyalePlayer[]): RoyaleEnding | undefined {
  const { rounds, headcount } = royale;
  if (isInLobby(royale)) return undefined;
  if (headcount.left === 0) return { calledOff: 'too-few' };
  if (rounds.slice(-UNPLAYED_ROUNDS).every(isUnplayed)) return { calledOff: 'nobody-picked' };
  return headcount.left === 1 || rounds.length >= ROYALE_ROUNDS ? { podium: podiumOf(royale, players) } : undefined;
}

/** The royale with these players and no others, as after a ban. That may end it. */
export function withPlayers(royale: Royale, players: readonly RoyalePlayer[]): Royale {
  const counted = { ...royale, headcount: headcountOf(royale, players) };
  return { ...counted, ending: endingOf(counted, players) };
}

/** Judges the open round, and then opens the next or ends the royale. */
export function closeRound(royale: Royale, players: readonly RoyalePlayer[]): Royale {
  if (isInLobby(royale) && players.length < ROYALE_SIZE.min) return { ...royale, ending: { calledOff: 'too-few' } };
  return withPlayers({ ...royale, rounds: [...royale.rounds, judgeRound(royale, players)] }, players);
}
