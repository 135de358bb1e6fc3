import { paint } from '../cli/output.js';

const MARKS = { ok: paint('green', 'ok     '), note: paint('yellow', 'note   '), problem: paint('red', 'problem') };

/** A note is something that the bot can run without. */
export function report(verdict: keyof typeof MARKS, text: string): void {
  console.log(`${MARKS[verdict]}  ${text}`);
  if (verdict === 'problem') process.exitCode = 1;
}
