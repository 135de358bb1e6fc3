import { hash } from 'node:crypto';
import type { App } from '../app/app.js';
import { type Live, nameOf, readLive } from '../app/live.js';
import { isFinal } from './errors.js';
import type { Message } from './message.js';

const RETRY_MS = 3000;
const RETRIES = 5;

/** One message that shows a match or tournament. */
export interface Surface {
  name: string;
  message: Message;
  deliver(): Promise<void>;
  /** The least time between two deliveries. Changes in between are merged. */
  gapMs?: number;
}

interface Slot {
  /** What the message shows, when we are sure. */
  digest?: string;
  /** Clicks being answered and edits on their way. */
  users: number;
  /** Two writes were on their way together, so either may have landed last. */
  isContested: boolean;
  isResting: boolean;
  failures: number;
}

interface Scene {
  live?: Live;
  slots: Map<string, Slot>;
}

const digestOf = ({ components, picture }: Message): string =>
  hash('sha1', JSON.stringify([components, picture]), 'base64');

/** Keeps messages equal to what is stored: one edit at a time for each, and none when it already shows the right thing. */
export class Painter {
  private readonly scenes = new Map<string, Scene>();
  private readonly inFlight = new Set<Promise<unknown>>();
  private isClosed = false;

  constructor(
    private readonly app: App,
    private readonly surfacesOf: (live: Live) => Surface[],
    private readonly onError: (error: unknown) => void,
  ) {
    app.events.on('live', (live) => this.show(live)).on('cleared', (name) => this.scenes.delete(name));
  }

  get isIdle(): boolean {
    return this.inFlight.size === 0;
  }

  /** Keeps our edits off some messages while a click's own answer draws them. `work` reports what it drew. */
  async hold<T>(
    name: string,
    surfaces: readonly string[],
    work: (drew: (surface: string, message: Message) => void) => Promise<T>,
  ): Promise<T> {
    const scene = this.sceneOf(name);
    const drawn = new Map<string, Message>();
    for (const surface of surfaces) take(slotOf(scene, surface));
    try {
      return await work((surface, message) => drawn.set(surface, message));
    } finally {
      for (const surface of surfaces) {
        const message = drawn.get(surface);
        release(slotOf(scene, surface), message && digestOf(message));
      }
      if (!scene.live && isQuiet(scene)) this.scenes.delete(name);
      else this.afterDrawing(scene);
    }
  }

  /** Sends a message again even though it has not changed, which is how we learn that it was deleted. */
  doubt(live: Live, surface: string): void {
    slotOf(this.sceneOf(nameOf(live)), surface).digest = undefined;
    this.app.events.emit('live', live);
  }

  async close(): Promise<void> {
    while (!this.isIdle) await Promise.all(this.inFlight);
    this.isClosed = true;
  }

  private sceneOf(name: string): Scene {
    const scene = this.scenes.get(name) ?? { slots: new Map() };
    this.scenes.set(name, scene);
    return scene;
  }

  private show(live: Live): void {
    const scene = this.sceneOf(nameOf(live));
    const skipped = live.revision - (scene.live?.revision ?? live.revision) - 1;
    // Another process made the revisions that we did not see, and drew them.
    if (skipped > 0) for (const slot of scene.slots.values()) slot.digest = undefined;
    if (skipped >= -1) scene.live = live;
    this.track(Promise.resolve().then(() => this.paint(scene)));
  }

  private paint(scene: Scene): void {
    if (!scene.live || this.isClosed) return;
    for (const surface of this.surfacesOf(scene.live)) {
      const slot = slotOf(scene, surface.name);
      if (slot.users > 0 || slot.isResting) continue;
      const digest = digestOf(surface.message);
      if (digest !== slot.digest) this.track(this.deliver(scene, slot, surface, digest));
    }
  }

  private async deliver(scene: Scene, slot: Slot, surface: Surface, digest: string): Promise<void> {
    take(slot);
    try {
      await surface.deliver();
      slot.failures = 0;
    } catch (error) {
      this.onError(error);
      slot.failures = isFinal(error) ? 0 : (slot.failures + 1) % (RETRIES + 1);
    }
    slot.digest = undefined;
    release(slot, slot.failures > 0 ? undefined : digest);
    const restMs = slot.failures > 0 ? RETRY_MS * slot.failures : surface.gapMs;
    if (restMs) {
      slot.isResting = true;
      this.app.clock.after(restMs, () => {
        slot.isResting = false;
        this.track(Promise.resolve().then(() => this.paint(scene)));
      });
    }
    this.afterDrawing(scene);
  }

  /** Another process may have saved and drawn something newer that our drawing has just covered, so look once more. */
  private afterDrawing(scene: Scene): void {
    this.paint(scene);
    if (!scene.live || !isQuiet(scene) || this.isClosed) return;
    this.track(
      readLive(this.app, nameOf(scene.live)).then((stored) => {
        if (!stored || !scene.live || stored.revision <= scene.live.revision) return;
        for (const slot of scene.slots.values()) slot.digest = undefined;
        this.app.events.emit('live', stored);
      }),
    );
  }

  private track(work: Promise<unknown>): void {
    const tracked = work.catch(this.onError).finally(() => this.inFlight.delete(tracked));
    this.inFlight.add(tracked);
  }
}

const isQuiet = (scene: Scene): boolean => [...scene.slots.values()].every(({ users }) => users === 0);

function slotOf(scene: Scene, surface: string): Slot {
  const slot = scene.slots.get(surface) ?? { users: 0, isContested: false, isResting: false, failures: 0 };
  scene.slots.set(surface, slot);
  return slot;
}

function take(slot: Slot): void {
  slot.users += 1;
  slot.isContested = slot.users > 1;
}

function release(slot: Slot, digest: string | undefined): void {
  slot.users -= 1;
  if (digest) slot.digest = slot.isContested ? undefined : digest;
}
