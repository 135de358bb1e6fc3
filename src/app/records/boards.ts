import type { Period } from '../../game/calendar.js';
import { chunks, range } from '../../game/lists.js';
import { type Entry, Ranking } from '../../game/ranking.js';
import { type BoardName, type SeasonStats, scoreOn } from '../../game/season-stats.js';
import { changeKey, seasonStatsKey } from '../../store/keys.js';
import type { Reader } from '../../store/store.js';
import type { Clock } from '../clock.js';
import { CHANGE_SLOTS, readPlace } from './players.js';

const IDLE_MS = 10 * 60_000;
/** Standings are read in small lots, so that other people's clicks get their turn in between. */
const STANDINGS_PER_READ = 250;

/** One place's standings in one season, with each board sorted the first time that it is asked for. */
export class PlaceBoards {
  version = -1;
  private readonly standings = new Map<number, SeasonStats>();
  private readonly rankings = new Map<string, { board: BoardName; period: Period; ranking: Ranking }>();

  constructor(readonly season: number) {}

  nameOf(player: number): string | undefined {
    return this.standings.get(player)?.name;
  }

  entryOf(player: number, board: BoardName, period: Period): Entry | undefined {
    const standing = this.standings.get(player);
    const score = standing && scoreOn(standing, board, period);
    return score && { player, value: score.value, provisional: score.provisional, until: score.until };
  }

  ranking(board: BoardName, period: Period, now: number): Ranking {
    const ranking =
      this.rankings.get(`${board} ${period}`)?.ranking ??
      new Ranking([...this.standings.keys()].flatMap((player) => this.entryOf(player, board, period) ?? []));
    this.rankings.set(`${board} ${period}`, { board, period, ranking });
    ranking.dropExpired(now);
    return ranking;
  }

  update(player: number, standing: SeasonStats | undefined): void {
    const sorted = [...this.rankings.values()];
    const old = sorted.map(({ board, period }) => this.entryOf(player, board, period));
    if (standing?.season === this.season) this.standings.set(player, standing);
    else this.standings.delete(player);
    for (const [index, { board, period, ranking }] of sorted.entries()) {
      ranking.replace(old[index], this.entryOf(player, board, period));
    }
  }
}

/** Copies of the boards in memory. Each use checks the place's version, so other processes' results show at once. */
export class Boards {
  private readonly places = new Map<string, { boards: Promise<PlaceBoards | undefined>; cancelEviction(): void }>();

  constructor(
    private readonly store: Reader,
    private readonly clock: Clock,
  ) {}

  of(place: string): Promise<PlaceBoards> {
    const held = this.places.get(place);
    held?.cancelEviction();
    const boards = Promise.resolve(held?.boards).then((old) => this.refresh(place, old));
    const cancelEviction = this.clock.after(IDLE_MS, () => this.places.delete(place));
    this.places.set(place, { boards: boards.catch(() => undefined), cancelEviction });
    return boards;
  }

  private async refresh(place: string, old: PlaceBoards | undefined): Promise<PlaceBoards> {
    const { season, version, players } = await readPlace(this.store, place);
    const changed = old?.season === season ? await this.changesBetween(place, old.version, version) : undefined;
    const boards = old && changed ? old : new PlaceBoards(season);
    for (const lot of chunks(changed ?? range(0, players), STANDINGS_PER_READ)) {
      const standings = await this.store.getMany(lot.map((player) => seasonStatsKey(place, player)));
      for (const [index, player] of lot.entries()) boards.update(player, standings[index]);
    }
    boards.version = version;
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
