import type { Settings } from '../../app/settings/settings.js';
import type { Period } from '../../game/calendar.js';
import type { Tally } from '../../game/lifetime-stats.js';
import { PROVISIONAL_MATCHES } from '../../game/rating.js';
import type { Outcome } from '../../game/ruleset.js';
import type { BoardName, Streak } from '../../game/season-stats.js';
import type { Shift, Situation } from '../../game/tells.js';
import { counted, number, percent } from './grammar.js';

const page = (current: number, pages: number): string => `Page ${number(current + 1)} of ${number(pages)}`;
const tally = ({ win, loss, draw }: Tally): string =>
  `${number(win)} won, ${number(loss)} lost${draw > 0 ? `, ${number(draw)} drawn` : ''}`;

export const board = {
  titles: {
    rating: 'Ratings',
    wins: 'Most wins',
    streak: 'Longest winning streaks',
    ai: 'Net rounds against master',
    titles: 'Tournament titles',
  } satisfies Record<BoardName, string>,
  periods: { all: '', month: 'this month', week: 'this week' } satisfies Record<Period, string>,
  empty: {
    rating: 'Nobody here yet. Finish one duel with `/rps opponent:` to get on it.',
    wins: 'Nobody here yet. Finish one duel with `/rps opponent:` to get on it.',
    streak: 'Nobody here yet. Finish one duel with `/rps opponent:` to get on it.',
    ai: 'Nobody here yet. Play `/rps ai:master` to get on it.',
    titles: 'Nobody here yet. Win a `/rps-tournament` to get on it.',
  } satisfies Record<BoardName, string>,
  emptySeason: 'Nobody was on this board.',
  page,
  season: (season: number): string => `Season ${season}`,
  finalTen: 'Final top ten',
  provisional: `? = fewer than ${PROVISIONAL_MATCHES} rated matches`,
};

const SITUATIONS: Record<Situation, string> = {
  always: 'You',
  opening: 'In the first round you',
  win: 'After a win you',
  loss: 'After a loss you',
  draw: 'After a draw you',
};
const SHIFTS: Record<Shift, string> = {
  stay: 'play the same move again',
  up: 'switch to what beats your last move',
  down: 'switch to what your last move beats',
};

export const stats = {
  rating: (rating: string, deviation: number): string => `**Rating** ${rating} ± ${deviation}`,
  rank: (rank: number, ranked: number): string => `rank ${number(rank)} of ${number(ranked)}`,
  unrated: '**Rating** none yet: duel someone to get one',
  people: (record: Tally): string => `**Against people** ${tally(record)}`,
  ai: (name: string, record: Tally): string => `**Against ${name}** ${tally(record)}`,
  parties: (record: Tally): string => `**Parties** ${tally(record)}`,
  streak: ({ current, best }: Streak): string => `**Streak** ${current} now, ${best} at best`,
  titles: (titles: number): string => `**Titles** 🏆 ${titles}`,
  moves: (shares: string[]): string => `**Moves** ${shares.join(' · ')}`,
  share: (move: string, share: number): string => `${move} ${percent(share)}`,
  otherMoves: 'Others',
  headToHead: (record: Tally): string => `**You against them** ${tally(record)}`,
  matches: (matches: number): string => counted(matches, 'match', 'matches'),
  ratingChart: 'Rating, match by match',
  noChart: 'No rated matches yet',
  movesChart: 'Moves',
  alt: (name: string, rating: string | undefined, shares: string[]): string =>
    `Stats card for ${name}. ${rating ? `Rating over time, now ${rating}.` : 'No rating yet.'} Moves: ${shares.join(', ') || 'none yet'}.`,
  tellsTitle: 'Your tells',
  tell: (situation: Situation, habit: string, share: number, times: number): string =>
    `${SITUATIONS[situation]} ${habit} ${percent(share)} of the time (out of ${number(times)}).`,
  playing: (move: string): string => `play ${move}`,
  shifts: SHIFTS,
  tellsNote: 'From your classic rounds here. Chance alone would give 33%.',
  noTells: "No tells that I'm sure of. Either you're hard to read, or I need to see more classic rounds.",
};

export const history = {
  title: (name: string): string => `${name}'s matches`,
  outcomes: { win: 'Won', loss: 'Lost', draw: 'Drew' } satisfies Record<Outcome, string>,
  against: (score: string, name: string): string => `${score} against ${name}`,
  party: (players: number): string => `a party of ${players}`,
  forfeit: 'by forfeit',
  choose: 'See the rounds of a match',
  noRounds: 'No rounds were played.',
  page,
};

export const me = {
  exported: (matches: number): string =>
    `Here's everything I hold on you, with ${counted(matches, 'finished match', 'finished matches')}.`,
  askErase:
    '### Erase all your data?\nYour history, ratings and stats go from every server, and open matches are forfeited. This cannot be undone. `/rps-me export` gets you a copy first.',
  erased: 'Done. Everything I held on you is erased.',
  challengesOn: 'Challenges are **on**: people can challenge you.',
  challengesOff: 'Challenges are **off**: nobody can challenge you, anywhere. You can still start matches.',
};

export const admin = {
  settings: ({ firstTo, ai, pickSeconds }: Settings, rules: string): string =>
    `### Settings\n**First to** ${firstTo}\n**AI** ${ai}\n**Time for a pick** ${pickSeconds} seconds\n**Rules** ${rules}`,
  askSeason: (season: number): string =>
    `### End season ${season}?\nBoards and ratings restart. History stays, and so do this season's top tens.`,
  seasonStarted: (season: number): string =>
    `Season ${season} has begun! See the last one with \`/rps-leaderboard season:${season - 1}\`.`,
  removed: (name: string): string => `${name} is off the boards for this season. Add \`undo:true\` to put them back.`,
  restored: (name: string): string => `${name} is back on the boards.`,
  rulesModal: {
    title: 'Add a ruleset',
    name: 'Name',
    rules: 'Rules',
    hint: 'One line for each move, 3 to 25 in all. Emoji and verbs are optional.',
    example: '🔥 Fire beats Grass (burns)\n💧 Water beats Fire\n🌿 Grass beats Water',
  },
  rulesAdded: (name: string, replaced: boolean): string =>
    `${replaced ? 'Replaced' : 'Added'} **${name}**. To play it, choose it in the \`rules\` option of \`/rps\`.`,
  rulesProblems: (problems: number): string => `### Not saved: ${counted(problems, 'problem')}`,
  rulesRemoved: (name: string): string => `Removed **${name}**. Matches that use it carry on.`,
};
