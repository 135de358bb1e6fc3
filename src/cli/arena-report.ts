import { at, sum } from '../game/lists.js';
import { paint, table } from './output.js';

/** Rounds, from the first entrant's side. `net` is wins minus losses in a match, on average. */
export interface Meeting {
  wins: number;
  losses: number;
  draws: number;
  net: number;
  standardError: number | null;
}

export interface Verdict {
  beats: string[];
  losesTo: string[];
  couldBeLuck: string[];
}

/** Eight opponents are eight chances of a fluke, so a lead must be this many standard errors. */
const SURE_AT = 3;

const withError = (net: number, error: number | null): string =>
  `${net > 0 ? '+' : ''}${net.toFixed(1)}${error === null ? '' : ` ± ${error.toFixed(1)}`}`;

export type Pairing = Meeting & { first: number; second: number };

export function crossTable(names: readonly string[], pairings: readonly Pairing[]): string {
  const rows = names.map((name, own) => {
    const cells = names.map((_, other) => {
      const found = pairings.find(
        ({ first, second }) => first === Math.min(own, other) && second === Math.max(own, other),
      );
      return found && { net: own < other ? found.net : -found.net, error: found.standardError };
    });
    const played = cells.filter((cell) => cell !== undefined);
    const mean = sum(played.map(({ net }) => net)) / played.length;
    const error =
      at(played, 0).error === null ? null : Math.hypot(...played.map((cell) => cell.error ?? 0)) / played.length;
    return [name, ...cells.map((cell) => (cell ? withError(cell.net, cell.error) : '·')), withError(mean, error)];
  });
  return table([['', ...names, 'mean'], ...rows]);
}

export function duelText(
  [first, second]: readonly string[],
  { wins, losses, draws, net, standardError }: Meeting,
): string {
  const verdict = wins === losses ? 'It is a draw.' : paint('bold', `${wins > losses ? first : second} wins.`);
  const spread = standardError === null ? [] : [`Net wins a match for ${first}: ${withError(net, standardError)}`];
  return [`${first} against ${second}. Wins: ${wins}, losses: ${losses}, draws: ${draws}`, ...spread, verdict].join(
    '\n',
  );
}

/** A few matches can agree by chance, so the error is never taken as less than that of tossing a coin for each round. */
export function verdictOf(names: readonly string[], pairings: readonly Pairing[], matches: number): Verdict {
  const withSign = (sign: number): string[] =>
    pairings
      .filter(({ net, standardError, wins, losses }) => {
        const isSure = Math.abs(net) > SURE_AT * Math.max(standardError ?? 0, Math.sqrt(wins + losses) / matches);
        return (isSure ? Math.sign(net) : 0) === sign;
      })
      .map(({ second }) => at(names, second));
  return { beats: withSign(1), losesTo: withSign(-1), couldBeLuck: withSign(0) };
}

export function verdictText(
  names: readonly string[],
  pairings: readonly Pairing[],
  { beats, losesTo, couldBeLuck }: Verdict,
): string {
  const rows = pairings.map(({ second, wins, losses, draws, net, standardError }) => [
    at(names, second),
    `${wins}`,
    `${losses}`,
    `${draws}`,
    withError(net, standardError),
  ]);
  const list = (found: string[]): string => new Intl.ListFormat('en-GB').format(found) || 'nobody';
  return [
    table([['Against', 'Wins', 'Losses', 'Draws', 'Net a match'], ...rows]),
    '',
    `${names[0]} ${paint('green', 'beats')} ${list(beats)}.`,
    `It ${paint('red', 'loses to')} ${list(losesTo)}.`,
    ...(couldBeLuck.length > 0
      ? [`Against ${list(couldBeLuck)}, any difference ${paint('yellow', 'could be luck')}.`]
      : []),
  ].join('\n');
}
