import type { BaseInteraction, ChannelType, CommandInteraction, Interaction } from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { App } from '../app/app.js';
import { Queues } from '../app/jobs/queues.js';
import { chosenLanguages } from '../app/privacy/preferences.js';
import { isDamage } from '../app/result.js';
import type { Component, ComponentInteraction } from './button.js';
import { callerOf } from './caller.js';
import type { Command, Context } from './command.js';
import { Deferral } from './deferral.js';
import type { MessageSync } from './delivery/message-sync.js';
import { isBotPresent, whyNotPost } from './permissions.js';
import { Presses } from './presses.js';
import { deferUpdate, type Handling, handlings, isLoading, refuse } from './reply.js';
import { translatorFor } from './translator.js';
import { neverMind } from './ui/confirm.js';

/** Clicks carry on matches that are under way, so they are turned away only when this many are unfinished. */
const MAX_IN_FLIGHT = 6000;

export type Outcome = 'done' | 'refused' | 'busy' | 'fault';

export interface Observer {
  onAcknowledged(seconds: number): void;
  onHandled(kind: 'command' | 'click' | 'autocomplete', outcome: Outcome): void;
  onError(error: unknown): void;
}

function translatorsFor(
  interaction: BaseInteraction,
  chosen: { own?: string; place?: string } = {},
): Pick<Context, 't' | 'tPublic'> {
  const t = translatorFor(chosen.own ?? interaction.locale);
  return { t, tPublic: interaction.guildId ? translatorFor(chosen.place ?? interaction.guildLocale) : t };
}

/** If the store is down we keep Discord's locales, and the handler reports the failure. */
async function chooseLanguages(interaction: BaseInteraction, context: Context): Promise<void> {
  const { app, caller } = context;
  const chosen = await app.load
    .measure(caller.place, chosenLanguages(app, caller.place, caller.person.id))
    .catch(() => undefined);
  Object.assign(context, translatorsFor(interaction, chosen));
  caller.language = context.tPublic.language;
}

/** Finds each interaction's handler, and sees that the player gets an answer whatever happens. */
export class Router {
  private readonly components: Map<string, Component>;
  private readonly inFlight = new Set<Promise<void>>();
  private maxInFlight = MAX_IN_FLIGHT;
  private readonly presses = new Presses();
  private readonly byPlayer = new Queues();
  /** A resumed gateway may replay events. */
  private readonly seen = new LRUCache<string, true>({ max: 5000 });

  constructor(
    private readonly commands: readonly Command<CommandInteraction>[],
    private readonly tools: { app: App; messages: MessageSync },
    private readonly observer: Observer,
  ) {
    const components = [neverMind, ...commands.flatMap((command) => command.components ?? [])];
    this.components = new Map(components.map((component) => [component.name, component]));
    if (this.components.size < components.length) throw new Error('Two components have the same name.');
  }

  /** How many interactions are being handled. */
  get load(): number {
    return this.inFlight.size;
  }

  route(interaction: Interaction, channelType: ChannelType | undefined): void {
    if (this.seen.has(interaction.id)) return;
    this.seen.set(interaction.id, true);
    const { messages } = this.tools;
    const caller = callerOf(interaction);
    const context = { caller, channelType, presses: this.presses, ...this.tools, ...translatorsFor(interaction) };
    caller.hasBot = isBotPresent(interaction);
    caller.canPost = !whyNotPost(interaction, context) && !messages.closed.refusesPosts(caller.channelId);
    const handling = this.answer(interaction, context)
      .catch(this.observer.onError)
      .finally(() => {
        // Whatever was waiting for the channel gets another try, and perhaps this click's token.
        if (!interaction.isAutocomplete()) messages.closed.reopen(caller.channelId);
        messages.routes.unanswered.delete(interaction.token);
        this.inFlight.delete(handling);
        handlings.delete(interaction);
      });
    this.inFlight.add(handling);
  }

  /** Turns new interactions away, and waits for the rest. */
  async close(): Promise<void> {
    this.maxInFlight = 0;
    await Promise.all(this.inFlight);
  }

  private dispatch(interaction: Interaction, handling: Handling): Promise<unknown> | false {
    const { app, caller } = handling.context;
    const isClick = interaction.isMessageComponent() || interaction.isModalSubmit();
    if (this.load >= this.maxInFlight || (!isClick && app.load.isBusy(caller.place)))
      return interaction.isRepliable() && refuse(interaction, 'busy');
    if (!isClick) return this.runCommand(interaction, handling.context);

    // One player's presses are applied in the order in which they arrived.
    return new Promise((resolve) => {
      const press = (letNextGo: () => void): void => {
        handling.onAnswering = letNextGo;
        resolve(this.press(interaction, handling.context).finally(letNextGo));
      };
      void this.byPlayer.run(`${caller.place}/${caller.person.id}`, () => new Promise<void>(press));
    });
  }

  private async press(interaction: ComponentInteraction, context: Context): Promise<unknown> {
    const { customId } = interaction;
    const component = this.components.get(customId.split(':')[0] ?? '');
    if (interaction.isButton() && !this.presses.count(interaction, component?.moveIn?.(customId)))
      return deferUpdate(interaction);
    await chooseLanguages(interaction, context);
    return component ? component.handle(interaction, context) : refuse(interaction, 'unknown-control');
  }

  private async runCommand(
    interaction: Exclude<Interaction, ComponentInteraction>,
    context: Context,
  ): Promise<unknown> {
    const { messages } = context;
    await chooseLanguages(interaction, context);
    // Another process may have registered the command since this one started.
    messages.routes.tools.commandIds.set(interaction.commandName, interaction.commandId);
    const command = this.commands.find(({ data }) => data.name === interaction.commandName);
    if (interaction.isAutocomplete()) return command?.autocomplete?.(interaction, context);
    return command ? command.execute(interaction, context) : refuse(interaction, 'unknown-control');
  }

  private async answer(interaction: Interaction, context: Context): Promise<void> {
    const { onError, onAcknowledged, onHandled } = this.observer;
    const startedAt = performance.now();
    const deferral = new Deferral(interaction, {
      onError,
      onAcknowledged: () => onAcknowledged((performance.now() - startedAt) / 1000),
    });
    const handling: Handling = { context, deferral, receivedAt: context.app.clock.now(), onError };
    handlings.set(interaction, handling);
    context.messages.routes.unanswered.set(interaction.token, deferral.settled);
    try {
      await this.dispatch(interaction, handling);
    } catch (error) {
      // The store has reported a damaged record already.
      if (!isDamage(error)) onError(error);
      if (interaction.isRepliable()) await refuse(interaction, isDamage(error) ? 'damaged' : 'fault');
    }
    // If the answer could not be sent, the player must still hear something.
    await deferral.defer();
    if (interaction.isRepliable() && isLoading(interaction) && !deferral.isLost) await refuse(interaction, 'fault');

    const { refusal } = handling;
    const kind = interaction.isCommand() ? 'command' : interaction.isAutocomplete() ? 'autocomplete' : 'click';
    const outcome = refusal === 'busy' || refusal === 'fault' ? refusal : refusal ? 'refused' : 'done';
    // We failed this click, so the player's deadlines are extended.
    if (kind === 'click' && (outcome === 'busy' || outcome === 'fault' || deferral.isLost))
      context.app.turnedAway.set(`${context.caller.place}/${interaction.user.id}`, context.app.clock.now());
    onHandled(kind, outcome);
  }
}
