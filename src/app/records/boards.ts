import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { chunks, range } from '../../game/lists.js';
import { type Entry, Ranking } from '../../game/ratings/ranking.js';
import { type BoardName, inSeason, type SeasonStats, scoreOn } from '../../game/ratings/season-stats.js';
import { DAY_MS, type Period } from '../../game/time/calendar.js';
import { changeKey, seasonStatsKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import { CHANGE_SLOTS, readPlace } from './place.js';

const IDLE_MS = 10 * 60_000;
const PLACES_KEPT = 1000;
/** Stats are read in small lots, so that other people's clicks get their turn in between. */
const PLAYERS_PER_READ = 250;

/** One place's players in one season, with each board sorted the first time that it is asked for. */
export class PlaceBoards {
  version = -1;
  endsAt: number | undefined;
  private readonly players = new Map<number, SeasonStats>();
  private readonly rankings = new Map<string, { board: BoardName; period: Period; ranking: Ranking }>();

  constructor(readonly season: number) {}

  statsOf(player: number): SeasonStats | undefined {
    return this.players.get(player);
  }

  entryOf(player: number, board: BoardName, period: Period): Entry | undefined {
    const stats = this.players.get(player);
    const score = stats && scoreOn(stats, board, period);
    return score && { player, value: score.value, provisional: score.provisional, until: score.until };
  }

  ranking(board: BoardName, period: Period, now: number): Ranking {
    const ranking =
      this.rankings.get(`${board} ${period}`)?.ranking ??
      new Ranking([...this.players.keys()].flatMap((player) => this.entryOf(player, board, period) ?? []));
    this.rankings.set(`${board} ${period}`, { board, period, ranking });
    ranking.dropExpired(now);
    return ranking;
  }

  get everyone(): [player: number, stats: SeasonStats][] {
    return [...this.players];
  }

  /** A board as it stood at a time, which may be past. */
  rankingAt(board: BoardName, time: number): Ranking {
    const entries = [...this.players.keys()].flatMap((player) => this.entryOf(player, board, 'all') ?? []);
    // The daily board starts afresh each midnight.
    return new Ranking(entries.filter(({ until }) => until > time && (board !== 'daily' || until <= time + DAY_MS)));
  }

  update(player: number, stats: SeasonStats | undefined): void {
    const sorted = [...this.rankings.values()];
    const old = sorted.map(({ board, period }) => this.entryOf(player, board, period));
    const isOnBoards = stats && (stats.season === this.season || stats.daily || stats.ladder);
    if (isOnBoards) this.players.set(player, inSeason(stats, this.season, stats.name));
    else this.players.delete(player);
    for (const [index, { board, period, ranking }] of sorted.entries()) {
      ranking.replace(old[index], this.entryOf(player, board, period));
    }
  }
}

/** Copies of the boards in memory. Each use checks the place's version, so other processes' results show at once. */
export class Boards {
  private readonly places = new LRUCache<string, { boards?: PlaceBoards; inTurn: LimitFunction }>({
    max: PLACES_KEPT,
    ttl: IDLE_MS,
    ttlAutopurge: true,
  });

  constructor(private readonly store: Reader) {}

  of(place: string): Promise<PlaceBoards> {
    const held = this.places.get(place) ?? { inTurn: pLimit(1) };
    this.places.set(place, held);
    return held.inTurn(async () => {
      held.boards = await this.refresh(place, held.boards);
      return held.boards;
    });
  }

  forget(place: string): void {
    this.places.delete(place);
  }

  private async refresh(place: string, old: PlaceBoards | undefined): Promise<PlaceBoards> {
    const { season, version, players, endsAt } = await readPlace(this.store, place);
    const changed = old?.season === season ? await this.changesBetween(place, old.version, version) : undefined;
    const boards = old && changed ? old : new PlaceBoards(season);
    for (const lot of chunks(changed ?? range(0, players), PLAYERS_PER_READ)) {
      const found = await this.store.getMany(lot.map((player) => seasonStatsKey(place, player)));
      for (const [index, player] of lot.entries()) boards.update(player, found[index]);
    }
    Object.assign(boards, { version, endsAt });
    return boards;
  }

  /** Undefined when the ring of changes no longer reaches back that far. */
  private async changesBetween(place: string, from: number, to: number): Promise<number[] | undefined> {
    if (from === to) return [];
    if (to < from || to - from > CHANGE_SLOTS) return undefined;
    const versions = range(from + 1, to + 1);
    const changes = await this.store.getMany(versions.map((version) => changeKey(place, version % CHANGE_SLOTS)));
    if (changes.some((change, index) => change?.version !== versions[index])) return undefined;
    return [...new Set(changes.flatMap((change) => change?.players ?? []))];
  }
}
