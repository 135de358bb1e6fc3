import type { Translator } from '../../src/discord/translator.js';
import type { Game, Tournament } from '../../src/game/tournament/tournament.js';

export function roundName(t: Translator, { games, format }: Tournament, { section, round }: Game): string {
  if (section === 'league') return t('tournament.leagueRound', { round });
  if (section === 'final') return t(round === 1 ? 'tournament.grandFinal' : 'tournament.decider');
  const toGo = (games.findLast((game) => game.section === section)?.round ?? round) - round;
  return t(`tournament.rounds.${format === 'single' ? 'single' : section}`, { toGo, round, players: 2 ** (toGo + 1) });
}

export const roundNames = (t: Translator, tournament: Tournament, games: Game[]): string[] => [
  ...new Set(games.map((game) => roundName(t, tournament, game))),
];
