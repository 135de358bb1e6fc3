import { once } from 'node:events';
import { styleText } from 'node:util';
import stringWidth from 'string-width';

const FLUSH_AT = 1 << 16;

/** Kept from before any strategy is loaded, after which `process.stdout` leads to stderr. */
export const writeResult = process.stdout.write.bind(process.stdout);

export function paint(colour: 'green' | 'red' | 'yellow' | 'bold', text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(colour, text) : text;
}

export function warn(message: string): void {
  process.stderr.write(`${message}\n`);
}

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

/** Text from a file or a keyboard, made safe and short enough to quote on a terminal. */
export const quoted = (text: string): string =>
  JSON.stringify(text.length > 30 ? `${text.slice(0, 30)}…` : text).replace(/\p{Cc}/gu, '?');

/** Standard output in large writes, at the pace of whoever reads it. */
export class Output {
  private pending = '';

  constructor() {
    // `| head` closing the pipe is no failure.
    process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => process.exit(code === 'EPIPE' ? 0 : 1));
  }

  async write(text: string): Promise<void> {
    this.pending += text;
    if (this.pending.length > FLUSH_AT) await this.flush();
  }

  async flush(): Promise<void> {
    const text = this.pending;
    this.pending = '';
    if (!writeResult(text)) await once(process.stdout, 'drain');
  }
}

/** Columns padded to line up: the first to the left, and the rest to the right. */
export function table(rows: readonly (readonly string[])[]): string {
  const widthOf = (column: number): number => Math.max(...rows.map((cells) => stringWidth(cells[column] ?? '')));
  const padded = (cell: string, column: number): string => {
    const gap = ' '.repeat(widthOf(column) - stringWidth(cell));
    return column === 0 ? cell + gap : gap + cell;
  };
  return rows.map((cells) => cells.map(padded).join('  ')).join('\n');
}
