import { setImmediate } from 'node:timers/promises';
import { createOpponent } from '../../ai/create-opponent.js';
import { Master } from '../../ai/master/master.js';
import type { Opponent } from '../../ai/opponent.js';
import type { Match, Moves } from '../../game/match.js';
import type { Random } from '../../game/random.js';
import type { MoveId } from '../../game/ruleset.js';
import { rulesOf } from '../../game/rulesets.js';
import type { OpponentName } from '../../game/seat.js';
import { memoryKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import { rememberedMatches } from './master-memory.js';

const MASTERS_KEPT = 64;
/** The longest that rebuilding `master` holds the thread before it lets other people's clicks through. */
const SLICE_MS = 0.4;

/** The AI in seat 1 of one match. */
export class Hand {
  private seen: readonly Moves[] = [];

  constructor(private readonly opponent: Opponent) {}

  /** False if it has learnt from a round whose save then failed. */
  fits(rounds: readonly Moves[]): boolean {
    return this.seen.every((round, index) => `${round}` === `${rounds[index]}`);
  }

  moveAfter(rounds: readonly Moves[]): MoveId {
    for (const [player, ai] of rounds.slice(this.seen.length)) if (player && ai) this.opponent.observe(ai, player);
    this.seen = rounds;
    return this.opponent.choose();
  }
}

/** An AI has no stored state: it is rebuilt from stored rounds. Only `master` is slow enough to be worth keeping. */
export class AiHands {
  /** By match id, the least recently used first. */
  private readonly masters = new Map<string, Hand>();
  private rebuilding: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: Reader,
    private readonly random: Random,
  ) {}

  /** Call it before a transaction, never inside one. */
  async take(
    name: OpponentName,
    place: string,
    userId: string,
    match: Pick<Match, 'id' | 'rules' | 'rounds'>,
  ): Promise<Hand> {
    const setup = { rules: rulesOf(match.rules), random: this.random };
    if (name !== 'master') return new Hand(createOpponent(name, setup));
    let hand = this.masters.get(match.id);
    if (!hand?.fits(match.rounds)) {
      const memory = (await this.store.get(memoryKey(userId, place))) ?? [];
      // One at a time, or many slices would add up between two clicks.
      const master = this.rebuilding.then(() => teach(new Master(setup), rememberedMatches(memory, match.rules)));
      this.rebuilding = master.catch(() => {});
      hand = new Hand(await master);
    }
    this.drop(match.id);
    this.masters.set(match.id, hand);
    for (const id of this.masters.keys()) if (this.masters.size > MASTERS_KEPT) this.drop(id);
    return hand;
  }

  drop(matchId: string): void {
    this.masters.delete(matchId);
  }
}

async function teach(master: Master, matches: [player: MoveId, ai: MoveId][][]): Promise<Master> {
  let sliceEnd = 0;
  for (const rounds of matches) {
    for (const [player, ai] of rounds) {
      if (performance.now() > sliceEnd) {
        await setImmediate();
        sliceEnd = performance.now() + SLICE_MS;
      }
      master.observe(ai, player);
    }
    master.endMatch();
  }
  return master;
}
