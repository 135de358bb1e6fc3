import { closeSync, existsSync, openSync, readSync, statSync, writeFileSync } from 'node:fs';
import type { Round } from '../ai/face-off.js';
import { csvOf } from '../app/csv.js';
import { fileProblem } from './read-text.js';
import { UserError } from './user-error.js';

const HEADER = 'match,round,first,second,first_move,second_move,outcome\n';
const ROWS_PER_WRITE = 2000;

function holdsSomethingElse(path: string): boolean {
  if (!existsSync(path) || !statSync(path).isFile()) return false;
  const [file, start] = [openSync(path, 'r'), Buffer.alloc(HEADER.length)];
  const length = readSync(file, start);
  closeSync(file);
  return length > 0 && `${start}` !== HEADER;
}

/** Every round of an arena, as CSV. */
export class Trace {
  private readonly file: number;
  private pending: (string | number)[][] = [HEADER.trim().split(',')];

  constructor(private readonly path: string) {
    if (this.attempt(() => holdsSomethingElse(path)))
      throw new UserError(`${path} is not an earlier trace, so I won't write over it: give --trace another name.`);
    this.file = this.attempt(() => openSync(path, 'w'));
  }

  add(match: number, round: number, [first, second]: readonly [string, string], { own, other, outcome }: Round): void {
    this.pending.push([match, round, first, second, own, other, outcome]);
    if (this.pending.length > ROWS_PER_WRITE) this.flush();
  }

  close(): void {
    this.flush();
    closeSync(this.file);
  }

  private flush(): void {
    const text = csvOf(this.pending);
    this.pending = [];
    this.attempt(() => writeFileSync(this.file, text));
  }

  private attempt<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw new UserError(`Cannot write ${this.path}: ${fileProblem(error) ?? (error as NodeJS.ErrnoException).code}.`);
    }
  }
}
