import { readFileSync } from 'node:fs';
import { z } from 'zod';

const letters = z
  .string()
  .regex(/^[RPS]+$/)
  .transform((text) => [...text].map((letter) => 'RPS'.indexOf(letter)));
const line = z.object({ set: z.string(), human: letters, opponent: letters });

/** One person's side of a game. Moves are 0, 1 and 2 for rock, paper and scissors. */
export interface Side extends z.infer<typeof line> {
  /** The two sides of a game between people share this number. */
  game: number;
}

/** Reads JSON lines of `{"set", "human": "RPS…", "opponent": "SPR…"}`. */
export function readRecordedGames(path: string): Side[] {
  const sides: Side[] = [];
  for (const text of readFileSync(path, 'utf8').trim().split('\n')) {
    const side = line.parse(JSON.parse(text));
    const last = sides.at(-1);
    const isOtherSide =
      last?.game !== sides.at(-2)?.game &&
      `${last?.human}` === `${side.opponent}` &&
      `${last?.opponent}` === `${side.human}`;
    sides.push({ ...side, game: (last?.game ?? -1) + (isOtherSide ? 0 : 1) });
  }
  return sides;
}
