import type { Interaction } from 'discord.js';
import type { App } from '../app/app.js';
import type { Api } from './api.js';
import { words } from './catalogue/index.js';
import type { Objection } from './catalogue/refusals.js';
import { clickHandlers } from './clicks/index.js';
import { parseControlId } from './ids.js';
import { notice } from './message.js';
import type { Painter } from './painter.js';
import { type Click, type Command, callerOf, type Handled, type Request } from './request.js';
import { Responder } from './responder.js';

/** Past this many unfinished interactions, a new one hears "busy" at once instead of joining the queue. */
export const MAX_IN_FLIGHT = 1500;
/** A resumed gateway may replay events. */
const IDS_REMEMBERED = 5000;

export type InteractionKind = 'command' | 'click' | 'autocomplete';

export interface Observer {
  onAcknowledged(seconds: number): void;
  onHandled(kind: InteractionKind, outcome: 'done' | 'refused' | 'busy' | 'fault', place: string): void;
  onError(error: unknown): void;
}

/** The one boundary on Discord: it finds each interaction's handler, and sees that the player gets an answer. */
export class Router {
  private readonly inFlight = new Set<Promise<void>>();
  private readonly seen = new Set<string>();
  private isClosing = false;

  constructor(
    private readonly commands: readonly Command[],
    private readonly tools: { app: App; api: Api; painter: Painter },
    private readonly observer: Observer,
  ) {}

  get isIdle(): boolean {
    return this.inFlight.size === 0;
  }

  route(interaction: Interaction, isInThread: boolean): void {
    if (this.seen.has(interaction.id)) return;
    if (this.seen.size >= IDS_REMEMBERED)
      for (const id of [...this.seen].slice(0, IDS_REMEMBERED / 2)) this.seen.delete(id);
    this.seen.add(interaction.id);
    const handling = this.handle(interaction, isInThread)
      .catch(this.observer.onError)
      .finally(() => this.inFlight.delete(handling));
    this.inFlight.add(handling);
  }

  /** Turns new interactions away, and waits for the rest. */
  async close(): Promise<void> {
    this.isClosing = true;
    await Promise.all(this.inFlight);
  }

  private async handle(interaction: Interaction, isInThread: boolean): Promise<void> {
    const { app, api, painter } = this.tools;
    const { onError, onAcknowledged, onHandled } = this.observer;
    const receivedAt = performance.now();
    const respond = new Responder(api, interaction, app.clock.now(), {
      onError,
      onAcknowledged: () => onAcknowledged((performance.now() - receivedAt) / 1000),
    });
    const caller = callerOf(interaction);
    let objection: Objection | undefined = 'busy';
    try {
      if (!this.isClosing && this.inFlight.size < MAX_IN_FLIGHT) {
        objection = await this.dispatch({
          interaction,
          caller,
          isInThread,
          respond,
          app,
          api,
          painter,
          onError,
        });
      }
    } catch (error) {
      onError(error);
      objection = 'fault';
    }
    const kind = interaction.isCommand() ? 'command' : interaction.isAutocomplete() ? 'autocomplete' : 'click';
    onHandled(
      kind,
      objection === 'busy' || objection === 'fault' ? objection : objection ? 'refused' : 'done',
      caller.place,
    );
    try {
      if (objection && kind !== 'autocomplete') await respond.reply(notice(words.refusals[objection]));
    } finally {
      await respond.finish();
    }
  }

  private async dispatch(request: Request<Interaction>): Handled {
    const { interaction } = request;
    if (interaction.isMessageComponent() || interaction.isModalSubmit()) {
      const control = parseControlId(interaction.customId);
      if (!control) return 'unknown-control';
      // The values have just passed the schema of this very handler.
      const handler = clickHandlers[control.name] as (click: Click, ...values: unknown[]) => Handled;
      return handler({ ...request, interaction }, ...control.values);
    }
    const command = this.commands.find(({ definition }) => definition.name === interaction.commandName);
    if (command && 'run' in command) {
      if (interaction.isChatInputCommand()) return command.run({ ...request, interaction });
      if (interaction.isAutocomplete()) return command.autocomplete?.({ ...request, interaction });
    } else if (command && interaction.isUserContextMenuCommand()) return command.runOnUser({ ...request, interaction });
    return 'unknown-control';
  }
}
