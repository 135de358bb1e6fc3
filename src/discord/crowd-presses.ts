import type { BaseInteraction } from 'discord.js';

/** The presses of a crowd that have arrived and are not saved yet. A round must not close without them. */
export class CrowdPresses {
  private readonly unsaved = new Map<BaseInteraction, Promise<unknown>>();

  add(interaction: BaseInteraction, saved: Promise<unknown>): void {
    this.unsaved.set(
      interaction,
      saved.finally(() => this.unsaved.delete(interaction)),
    );
  }

  /** Under load, more that were made in time are read from the connection while we wait, so it waits for those too. */
  async finish(channelId: string, madeBy: number): Promise<void> {
    const madeUpTo = (time: number): Promise<unknown>[] =>
      [...this.unsaved]
        .filter(([press]) => press.channelId === channelId && press.createdTimestamp <= time)
        .map(([, saved]) => saved);
    for (let saving = madeUpTo(Infinity); saving.length > 0; saving = madeUpTo(madeBy)) await Promise.all(saving);
  }
}
