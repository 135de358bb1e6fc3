import { isStrategy, type StrategyName } from '../../game/match/seat.js';
import type { MoveId } from '../../game/rules/ruleset.js';
import { Queues } from '../jobs/queues.js';
import { ok, type Result, refused } from '../result.js';
import type { Bout, BoutTask } from './bout.js';
import { placeOfSyntaxError, StrategyError } from './strategy-module.js';
import { outgrows, startStrategyProcess } from './strategy-process.js';
import type { MoveTask, Order, Report } from './strategy-worker.js';

/** `docs/strategies.md` states them. The time includes starting the worker and replaying the match. */
const LIMITS = { move: 3000, bout: 10_000, bytes: 200e6 };
/** Each strategy has a queue of its own, so one that hangs holds up no other. */
const PER_STRATEGY = { running: 4, waiting: 20 };
const BOUTS_PER_USER = 2;

/** The strategies that the host has installed, by the paths of their modules. */
export class Strategies {
  private readonly queues = new Queues(PER_STRATEGY.running);
  private readonly tasks = new Set<{ queue: string; userId?: string }>();

  constructor(
    private readonly files: Order['files'] = {},
    private readonly onFault: (error: Error) => void = () => {},
  ) {}

  move(task: MoveTask): Promise<Result<MoveId>> {
    return this.inTurn([task.name], task, LIMITS.move);
  }

  async bout(task: BoutTask, userId = ''): Promise<Result<Bout>> {
    if ([...this.tasks].filter((other) => other.userId === userId).length >= BOUTS_PER_USER)
      return refused('still-working');
    return this.inTurn(task.names.filter(isStrategy), task, LIMITS.bout, userId);
  }

  private async inTurn<T>(names: StrategyName[], task: Order['task'], ms: number, userId?: string): Promise<Result<T>> {
    const paths = names.flatMap((name) => this.files[name] ?? []);
    if (paths.length < names.length) return refused('strategy-gone');
    // Bouts are long, so moves do not wait behind them.
    const entry = { queue: 'names' in task ? `bouts of ${names}` : task.name, userId };
    if ([...this.tasks].filter(({ queue }) => queue === entry.queue).length >= PER_STRATEGY.waiting)
      return refused('busy');
    this.tasks.add(entry);
    try {
      const order = { task, files: this.files };
      return ok((await this.queues.run(entry.queue, () => runInWorker(order, paths, ms))) as T);
    } catch (error) {
      if (!(error instanceof StrategyError)) throw error;
      this.onFault(await withLineOfSyntaxError(error, paths));
      return refused('strategy-failed');
    } finally {
      this.tasks.delete(entry);
    }
  }
}

async function withLineOfSyntaxError(error: StrategyError, paths: string[]): Promise<StrategyError> {
  const path = paths.find((file) => error.message.startsWith(`${file} could not be loaded`));
  const place = path && (await placeOfSyntaxError(path));
  return place ? new StrategyError(place + error.message.slice(path.length)) : error;
}

function runInWorker(order: Order, paths: string[], ms: number): Promise<unknown> {
  const worker = startStrategyProcess(paths, ms);
  let timer: NodeJS.Timeout | undefined;
  return new Promise((resolve, reject) => {
    const places: string[] = [];
    const fail = (what: string): void =>
      reject(new StrategyError(`${paths.map((path, index) => places[index] ?? path).join(' or ')} ${what}.`));
    timer = setTimeout(() => fail(`took longer than ${ms / 1000} seconds`), ms);
    outgrows(worker, LIMITS.bytes).then((isTooLarge) => {
      if (isTooLarge) fail(`used more than ${LIMITS.bytes / 1e6} MB`);
    }, reject);
    worker
      .on('message', (report: Report) => {
        if ('startsAt' in report) places.push(report.startsAt);
        else if ('fault' in report) reject(new StrategyError(report.fault));
        else resolve(report.answer);
      })
      .on('close', () => fail('ended without a move'))
      .on('error', reject)
      .send(order);
  }).finally(() => {
    clearTimeout(timer);
    worker.kill('SIGKILL');
  });
}
