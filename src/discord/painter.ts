import { hash } from 'node:crypto';
import type { App } from '../app/app.js';
import { type ActiveGame, isMatch, nameOf, readLive } from '../app/matches/active-games.js';
import { isFinal } from './errors.js';
import type { Message } from './message.js';
import { Slot } from './slot.js';

const RETRY_MS = 3000;
const RETRIES = 5;

/** One message that shows a match or tournament. */
export interface Surface {
  name: string;
  render(): Message;
  deliver(message: Message): Promise<void>;
  /** The least time between two deliveries. Changes in between are merged. */
  gapMs?: number;
}

/** Sends a message of `live` by a click's own answer, in a way that the painter can keep track of. */
export type Write = <T>(surface: string, live: ActiveGame, message: Message, send: () => Promise<T>) => Promise<T>;

class Scene {
  live: ActiveGame | undefined;
  state = '';
  private readonly slots = new Map<string, Slot>();

  slot(surface: string): Slot {
    const slot = this.slots.get(surface) ?? new Slot();
    this.slots.set(surface, slot);
    return slot;
  }

  get isHeld(): boolean {
    return [...this.slots.values()].some(({ holds }) => holds > 0);
  }

  doubt(): void {
    for (const slot of this.slots.values()) slot.doubt();
  }
}

/** All that views read. Saving a route changes none of it. */
const stateOf = (live: ActiveGame): string =>
  hash('sha1', JSON.stringify(isMatch(live) ? live.match : [live.tournament, live.canAttach]), 'base64');

/** Keeps messages equal to what is stored: one edit at a time for each, and none when it already shows the right thing. */
export class Painter {
  private readonly scenes = new Map<string, Scene>();
  private readonly inFlight = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(
    private readonly app: App,
    private readonly surfacesOf: (live: ActiveGame) => Surface[],
    private readonly onError: (error: unknown) => void,
  ) {
    app.events.on('live', (live) => this.show(live)).on('cleared', (name) => this.scenes.delete(name));
  }

  get isIdle(): boolean {
    return this.inFlight.size === 0;
  }

  /** Keeps our edits off some messages while a click's own answer draws them. */
  async hold<T>(name: string, surfaces: readonly string[], work: (write: Write) => Promise<T>): Promise<T> {
    const scene = this.sceneOf(name);
    for (const surface of surfaces) scene.slot(surface).holds++;
    try {
      return await work((surface, live, message, send) =>
        scene.slot(surface).write(live === scene.live ? scene.state : stateOf(live), message, send),
      );
    } finally {
      for (const surface of surfaces) scene.slot(surface).holds--;
      if (scene.live) this.paint(scene);
      else if (!scene.isHeld) this.scenes.delete(name);
    }
  }

  /** Sends a message again even though it has not changed, which is how we learn that it was deleted. */
  doubt(live: ActiveGame, surface: string): void {
    this.sceneOf(nameOf(live)).slot(surface).doubt();
    this.app.events.emit('live', live);
  }

  async close(): Promise<void> {
    while (!this.isIdle) await Promise.all(this.inFlight);
    this.isClosed = true;
  }

  private sceneOf(name: string): Scene {
    const scene = this.scenes.get(name) ?? new Scene();
    this.scenes.set(name, scene);
    return scene;
  }

  private show(live: ActiveGame): void {
    const scene = this.sceneOf(nameOf(live));
    const ahead = live.revision - (scene.live?.revision ?? live.revision);
    // Another process made the revisions that we did not see, and drew them.
    if (ahead > 1) scene.doubt();
    if (ahead >= 0) {
      scene.live = live;
      scene.state = stateOf(live);
    }
    this.paint(scene);
  }

  private paint(scene: Scene): void {
    if (!scene.live || this.isClosed) return;
    for (const surface of this.surfacesOf(scene.live)) {
      try {
        const message = scene.slot(surface.name).due(scene.state, surface.render);
        if (message) this.track(this.deliver(scene, surface, message));
      } catch (error) {
        this.onError(error);
      }
    }
  }

  private async deliver(scene: Scene, surface: Surface, message: Message): Promise<void> {
    const slot = scene.slot(surface.name);
    slot.holds++;
    // Once we give up, the message counts as drawn, so it is not tried again until the game moves on.
    const isDone = await slot.write(scene.state, message, () =>
      surface.deliver(message).then(
        () => true,
        (error: unknown) => {
          this.onError(error);
          return isFinal(error) || slot.failures >= RETRIES;
        },
      ),
    );
    slot.failures = isDone ? 0 : slot.failures + 1;
    const release = (): void => {
      slot.holds--;
      this.paint(scene);
      if (!scene.isHeld) this.track(this.lookAgain(scene));
    };
    const pauseMs = isDone ? surface.gapMs : RETRY_MS * slot.failures;
    if (pauseMs) this.app.clock.after(pauseMs, release);
    else release();
  }

  /**
   * Another process may have saved and drawn something newer that our edit has just covered. A click's own answer
   * needs no such look, since saving its route reads the record anyway.
   */
  private async lookAgain(scene: Scene): Promise<void> {
    if (!scene.live || scene.live.clearAt !== undefined || this.isClosed) return;
    const stored = await readLive(this.app, nameOf(scene.live));
    if (!stored || stored.revision <= scene.live.revision) return;
    scene.doubt();
    this.app.events.emit('live', stored);
  }

  private track(work: Promise<unknown>): void {
    const tracked = work.catch(this.onError).finally(() => this.inFlight.delete(tracked));
    this.inFlight.add(tracked);
  }
}
