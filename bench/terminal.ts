import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { at, range } from '../src/game/lists.js';
import { oneOf, seededRandom } from '../src/game/random.js';
import { printTable, ratio } from './report.js';

const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

function run(line: string): { ms: number; mb: number } {
  const start = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_MEMORY, 'dist/src/main.js', ...line.split(' ')],
    {
      encoding: 'utf8',
    },
  );
  if (status !== 0) throw new Error(stderr);
  return { ms: performance.now() - start, mb: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

export function benchTerminal(): void {
  const folder = mkdtempSync(join(tmpdir(), 'rps-bench-'));
  const random = seededRandom(1);
  const fileOf = (text: string): string => {
    writeFileSync(join(folder, 'moves.csv'), text);
    return join(folder, 'moves.csv');
  };
  const move = (): string => oneOf(['rock', 'paper', 'scissors'], random);
  const logOf = (rounds: number): string =>
    fileOf(
      range(0, rounds)
        .map(() => `${move()},${move()}\n`)
        .join(''),
    );
  const cases: [name: string, sizes: [number, number], line: (size: number) => string][] = [
    [
      '`play --first-to 1`, bytes',
      [100_000, 10_000_000],
      (size) => `play --first-to 1 --moves ${fileOf('r\n'.repeat(size / 2))}`,
    ],
    [
      '`arena` with `nextMove`, rounds',
      [100_000, 1_000_000],
      (size) => `arena docs/examples/counter-last.mjs random --rounds ${size}`,
    ],
    ['`analyse`, rounds', [10_000, 100_000], (size) => `analyse ${logOf(size)} --column 1 --against 2`],
  ];
  const rows = cases.map(([name, sizes, line]) => {
    const [small, large] = [run(line(sizes[0])), run(line(sizes[1]))];
    const both = (unit: 'ms' | 'mb'): string[] => [
      `${small[unit].toFixed(0)} and ${large[unit].toFixed(0)}`,
      ratio(large[unit], small[unit]),
    ];
    return [name, sizes.map((size) => size.toLocaleString('en')).join(' and '), ...both('ms'), ...both('mb')];
  });
  rmSync(folder, { recursive: true });
  printTable('The terminal', [['Command', 'Sizes', 'Time, ms', 'Ratio', 'Peak memory, MB', 'Ratio'], ...rows]);
  benchCores();
}

/** `taskset` holds the same command to one core, which Linux alone can do. */
function benchCores(): void {
  const line = 'arena master mix easy counter-last --rounds 2000 --matches 40 --seed 1 --json';
  const timed = (command: string[]): { ms: number; output: string } => {
    const start = performance.now();
    const output = execFileSync(at(command, 0), [...command.slice(1), 'dist/src/main.js', ...line.split(' ')], {
      encoding: 'utf8',
    });
    return { ms: performance.now() - start, output };
  };
  const [one, all] = [timed(['taskset', '-c', '0', process.execPath]), timed([process.execPath])];
  printTable(`\`${line}\``, [
    ['Cores', 'On one, ms', 'On all, ms', 'Times as fast', 'Same results'],
    [
      availableParallelism(),
      one.ms.toFixed(0),
      all.ms.toFixed(0),
      ratio(one.ms, all.ms),
      `${one.output === all.output}`,
    ],
  ]);
}
