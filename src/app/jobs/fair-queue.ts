import pLimit from 'p-limit';
import { ok, type Result, refused } from '../result.js';
import { Queues } from './queues.js';

export interface Requester {
  place: string;
  userId: string;
}

/** How many tasks may be waiting or running. */
export interface Bounds {
  user: number;
  place: number;
  all: number;
}

/** Does slow work one task at a time. Places take turns, and nobody can fill the queue alone. */
export class FairQueue {
  private readonly shared = pLimit(1);
  private readonly places = new Queues();
  private readonly tasks = new Set<Requester>();

  constructor(private readonly bounds: Bounds) {}

  async run<T>({ place, userId }: Requester, work: () => Promise<T>): Promise<Result<T>> {
    const { tasks, bounds } = this;
    const inPlace = (): number => [...tasks].filter((other) => other.place === place).length;
    if ([...tasks].filter((other) => other.userId === userId).length >= bounds.user) return refused('still-working');
    if (tasks.size >= bounds.all || inPlace() >= bounds.place) return refused('busy');

    const task = { place, userId };
    tasks.add(task);
    try {
      // A place has one task at most in the shared queue, so the next place goes before its second.
      return ok(await this.places.run(place, () => this.shared(work)));
    } finally {
      tasks.delete(task);
    }
  }
}
