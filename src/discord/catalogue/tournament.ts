import type { Format, Section } from '../../game/tournament.js';
import { counted, signed } from './grammar.js';

export const tournament = {
  name: 'Tournament',
  formats: {
    single: 'Single elimination',
    double: 'Double elimination',
    'round-robin': 'Round robin',
  } satisfies Record<Format, string>,
  sections: { winners: 'Winners', losers: 'Losers', final: 'Grand final', league: 'Table' } satisfies Record<
    Section,
    string
  >,
  column: (section: Section, round: number, isLast: boolean): string => {
    if (section === 'final') return round === 1 ? 'Grand final' : 'Decider';
    return isLast ? 'Final' : `Round ${round}`;
  },
  players: (count: number, max: number): string => `Players (${count}/${max})`,
  nobody: 'Nobody yet. Press Join!',
  host: (name: string): string => `${name} starts it`,
  more: (count: number): string => `and ${count} more`,
  removePrompt: 'Remove a player (host or managers)',
  removed: "They're out of the tournament.",
  underway: (players: number): string => `Under way with ${counted(players, 'player')}. The bracket is below.`,
  round: (round: number): string => `Round ${round}`,
  left: (games: number): string => `${counted(games, 'match', 'matches')} to finish`,
  call: (time: string): string => `Press Play and pick. Time runs out ${time}.`,
  versus: (first: string, second: string): string => `${first} vs ${second}`,
  champion: (name: string): string => `${name} wins the tournament`,
  noChampion: 'No champion: nobody left had won a match',
  cancelled: 'Tournament called off',
  expired: 'Nobody started this tournament, so it expired',
  drawing: 'Drawing the bracket…',
  bye: 'bye',
  leagueRow: (points: number, difference: number): string => `${counted(points, 'point')} (${signed(difference)})`,
  points: 'Points',
  difference: 'Rounds',
  alt: (format: string, players: number, status: string): string =>
    `${format} bracket of ${counted(players, 'player')}. ${status}.`,
  afterGame: "If you have another match, I'll ping you.",
  noWinner: 'With no winner, the higher seed goes through in a knockout.',
  ask: {
    leave: '### Leave the tournament?\nYou forfeit your remaining matches.',
    cancel: '### Call off the tournament?\nFinished matches still count, and there will be no champion.',
  },
  done: { leave: "You've left the tournament.", cancel: 'The tournament is called off.' },
};
