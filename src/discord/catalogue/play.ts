import type { Tally } from '../../game/lifetime-stats.js';
import { counted, listed, signed } from './grammar.js';

export const buttons = {
  accept: 'Accept',
  decline: 'Decline',
  cancel: 'Cancel',
  pick: 'Pick',
  forfeit: 'Forfeit',
  rematch: 'Rematch',
  share: 'Share',
  join: 'Join',
  leave: 'Leave',
  start: 'Start',
  play: 'Play',
  confirm: 'Confirm',
  previous: 'Previous',
  next: 'Next',
  me: 'Me',
  back: 'Back',
  tells: 'Tells',
  edit: 'Edit',
};

export const match = {
  former: 'a former player',
  bot: 'Bot',
  namedBot: (name: string): string => `Bot (${name})`,
  firstTo: (wins: number): string => `First to ${wins}`,
  challenges: (name: string, other: string): string => `${name} challenges ${other}`,
  challengesAnyone: (name: string): string => `${name} challenges anyone`,
  expires: (time: string): string => `Expires ${time}`,
  round: (round: number): string => `Round ${round}`,
  waitingFor: (names: string[]): string => `Waiting for ${listed(names)}`,
  due: (time: string): string => `Time runs out ${time}`,
  yourPick: (round: number): string => `Round ${round}: pick your move`,
  secret: 'Nobody sees it until everyone has picked.',
  picked: (move: string): string => `You picked ${move}`,
  bothPicked: (move: string): string => `Both picked ${move}`,
  earlier: (rounds: number): string => `${counted(rounds, 'earlier round')} not shown`,
  wins: (name: string, score: string): string => `${name} wins ${score}`,
  winsByForfeit: (name: string): string => `${name} wins by forfeit`,
  drawn: (score: string): string => `A draw, ${score}`,
  gaveUp: (name: string, score: string): string => `${name} gave up at ${score}.`,
  ranOut: (name: string, score: string): string => `${name} ran out of time at ${score}.`,
  bothRanOut: 'Time ran out for both, so the score stands.',
  roundLimit: (rounds: number): string => `It ended on the score after ${rounds} rounds.`,
  declined: (name: string): string => `${name} declined`,
  cancelled: 'Called off',
  expired: 'Expired',
  unplayed: 'Nobody played, so nothing counts.',
  gone: 'This match has ended.',
  rating: (name: string, rating: string, change: number): string => `${name} ${rating} (${signed(change)})`,
  notCounted: (limit: number): string =>
    `Unrated: only your first ${limit} matches together each day count towards ratings and boards.`,
  customRules: 'Unrated: only built-in rulesets are rated.',
};

export const solo = {
  sealed: (hash: string): string => `🔒 My move is already sealed: ${hash}`,
  opened: (text: string): string => `🔓 My last seal was the SHA-256 of \`${text}\``,
  tooFew: (rounds: number): string => `${counted(rounds, 'round')}: too few to say how predictable you are.`,
  favourite: (move: string, times: number, rounds: number): string =>
    `You were predictable: ${move} in ${times} of ${rounds} rounds.`,
  read: (beaten: number, rounds: number): string =>
    `You were predictable: I won ${beaten} of ${rounds} rounds, more than luck explains.`,
  unread: (beaten: number, rounds: number): string =>
    `I won ${beaten} of ${rounds} rounds. Luck could explain that, so I can't call you predictable.`,
};

export const party = {
  name: 'Party',
  invitation: 'Everyone picks at once. The best picks stay in, and the last one standing wins.',
  players: (count: number, max: number): string => `Players (${count}/${max})`,
  host: (name: string): string => `${name} can start once there are 3`,
  ready: (name: string): string => `${name} starts it`,
  joined: "You're in! Your buttons appear here when the host starts.",
  left: "You've left this party.",
  stillIn: (count: number): string => `${count} still in`,
  out: "You're out. Watch the rest in the channel!",
  level: 'all level',
  wins: (name: string): string => `${name} wins: last one standing`,
  shared: (names: string[]): string => `A draw between ${listed(names)}`,
  timedOut: 'Missing a pick puts a player out.',
};

export const watch = {
  headline: (winner: string, score: string, loser: string): string => `${winner} beats ${loser} ${score}`,
  level: (first: string, second: string, score: string): string => `${first} and ${second} draw ${score}`,
  summary: (rounds: number, { draw }: Tally): string => `${counted(rounds, 'round')} · ${counted(draw, 'draw')}`,
  ahead: (name: string): string => `${name} ahead`,
  chart: 'Lead, round by round',
  alt: (name: string, lead: number, rounds: number): string =>
    `Chart of ${name}'s lead over ${counted(rounds, 'round')}, which ends at ${signed(lead)}.`,
};

export const help = {
  screen: [
    '### 🪨 📄 ✂️ How to play',
    'Rock blunts Scissors, Scissors cut Paper, Paper wraps Rock. Picks are secret, and a draw is replayed.',
    '',
    '`/rps` plays me. Try `ai:master`: it learns you.',
    '`/rps opponent:` challenges a friend, and `open:true` anyone.',
    '`/rps-party` and `/rps-tournament` are for a whole channel.',
    '`/rps-watch` sets two AIs on each other.',
    '`/rps-leaderboard`, `/rps-stats` and `/rps-history` keep score.',
    '`/rps-me` exports or erases your data.',
    '`/rps-help rules:` shows other rulesets.',
  ].join('\n'),
  fairness:
    "I can't cheat: I show the hash of my move before you pick. Check it with `printf %s 'STRING' | sha256sum`.",
  beats: (move: string, beaten: string[]): string => `**${move}** beats ${beaten.join(', ') || 'nothing'}`,
  neverWorth: (moves: string[]): string => `Never worth playing: ${listed(moves)}.`,
};
