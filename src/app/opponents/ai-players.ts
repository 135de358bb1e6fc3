import { LRUCache } from 'lru-cache';
import { createOpponent } from '../../ai/create-opponent.js';
import { LADDER_OPPONENTS } from '../../ai/ladder-opponents.js';
import { Master } from '../../ai/master/master.js';
import type { Opponent } from '../../ai/opponent.js';
import { puzzleOpponent } from '../../ai/puzzle/puzzle.js';
import type { Match, Moves } from '../../game/match/match.js';
import { type AiName, isOpponentName, isStrategy } from '../../game/match/seat.js';
import type { Random } from '../../game/random.js';
import type { MoveId } from '../../game/rules/ruleset.js';
import { rulesOf } from '../../game/rules/rulesets.js';
import type { Puzzle } from '../../game/solo/puzzle.js';
import { memoryKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import type { Caller } from '../app.js';
import { FairQueue } from '../jobs/fair-queue.js';
import { WorkerPool } from '../jobs/worker-pool.js';
import { ignoreDamage, ok, type Result, refused } from '../result.js';
import type { Bout, BoutTask } from './bout.js';
import { lessonFrom, ROUNDS_AT_A_TIME, teach } from './master-memory.js';
import type { Strategies } from './strategies.js';
import type * as Worker from './worker.js';

/** Each takes 0.4 MB on classic rules, and up to 1.7 MB on others. */
const MASTERS_IN_MEMORY = 64;

type Playing = Pick<Match, 'id' | 'rules' | 'rounds'>;

/** The AI in seat 1 of one match. */
export class AiPlayer<Kind extends Opponent = Opponent> {
  constructor(
    readonly opponent: Kind,
    public seen: readonly Moves[] = [],
    /** Whether it has learnt from this player's earlier matches. */
    readonly remembers = false,
  ) {}

  /** False if it has learnt from a round whose save then failed. */
  fits(rounds: readonly Moves[]): boolean {
    return this.seen.every(([player, ai], index) => player === rounds[index]?.[0] && ai === rounds[index]?.[1]);
  }

  moveAfter(rounds: readonly Moves[]): MoveId {
    for (const [player, ai] of rounds.slice(this.seen.length)) if (player && ai) this.opponent.observe(ai, player);
    this.seen = rounds;
    return this.opponent.choose();
  }
}

/** An AI has no stored state: it is rebuilt from stored rounds. Only `master` is slow enough to be worth keeping. */
export class AiPlayers {
  private readonly worker = new WorkerPool<typeof Worker>('#ai-worker', 'worker_threads');
  private readonly lessons = new FairQueue({ user: 3, place: 100, all: 200 });
  private readonly bouts = new FairQueue({ user: 2, place: 6, all: 20 });
  /** By match id. */
  private readonly inMemory = new LRUCache<string, AiPlayer<Master>>({ max: MASTERS_IN_MEMORY });

  constructor(
    private readonly store: Reader,
    private readonly random: Random,
    private readonly strategies: Strategies,
  ) {}

  /** The dice of a new match, which only a host's strategy needs to have stored. */
  seedFor(name: AiName): number | undefined {
    return isStrategy(name) ? Math.floor(this.random() * 2 ** 47) : undefined;
  }

  /** Call it before a transaction, never inside one. A host's strategy gives only the move after these very rounds. */
  async ready(
    name: AiName,
    caller: Caller,
    match: Playing,
    { puzzle, seed = 0 }: { puzzle?: Puzzle; seed?: number } = {},
  ): Promise<Result<AiPlayer>> {
    if (isStrategy(name)) {
      const move = await this.strategies.move({ name, seed, rules: match.rules, rounds: match.rounds });
      return move.ok ? ok(new AiPlayer({ choose: () => move.value, observe: () => {} })) : move;
    }
    if (name === 'puzzle') return puzzle ? ok(new AiPlayer(puzzleOpponent(puzzle))) : refused('damaged');
    const setup = { rules: rulesOf(match.rules), random: this.random };
    if (!isOpponentName(name)) return ok(new AiPlayer(LADDER_OPPONENTS[name](setup)));
    if (name !== 'master') return ok(new AiPlayer(createOpponent(name, setup)));
    const cached = this.inMemory.get(match.id);
    const player = cached?.fits(match.rounds) ? ok(cached) : await this.rebuild(caller, match);
    if (player.ok) this.inMemory.set(match.id, player.value);
    return player;
  }

  playBout({ place, person }: Caller, task: BoutTask): Promise<Result<Bout>> {
    const [first, second] = task.names;
    if (isStrategy(first) || isStrategy(second)) return this.strategies.bout(task, person.id);
    return this.bouts.run({ place, userId: person.id }, () =>
      this.worker.run('playBuiltInBout', { ...task, names: [first, second] }),
    );
  }

  forget(matchId: string): void {
    this.inMemory.delete(matchId);
  }

  async close(): Promise<void> {
    await this.worker.close();
  }

  private async rebuild({ place, person }: Caller, match: Playing): Promise<Result<AiPlayer<Master>>> {
    const { rules, rounds } = match;
    const lesson = lessonFrom(
      (await this.store.get(memoryKey(person.id, place)).catch(ignoreDamage)) ?? [],
      rules,
      rounds,
    );
    const learn = (): Promise<Master> => teach(new Master({ rules: rulesOf(rules), random: this.random }), lesson);
    const isQuick = lesson.flat().length <= ROUNDS_AT_A_TIME;
    const master = isQuick ? ok(await learn()) : await this.lessons.run({ place, userId: person.id }, learn);
    return master.ok ? ok(new AiPlayer(master.value, rounds, lesson.length > 1)) : master;
  }
}
