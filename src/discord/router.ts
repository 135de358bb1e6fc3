import type { BaseInteraction, ChannelType, CommandInteraction, Interaction } from 'discord.js';
import { LRUCache } from 'lru-cache';
import { Queues } from '../app/jobs/queues.js';
import { chosenLanguages } from '../app/privacy/preferences.js';
import { isDamage } from '../app/result.js';
import type { Component, ComponentInteraction } from './button.js';
import { callerOf } from './caller.js';
import type { Command, Context } from './command.js';
import { CrowdPresses } from './crowd-presses.js';
import { Deferral } from './deferral.js';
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
  /** Gives the reference that the error is logged under. */
  onError(error: unknown, source: string): string;
}

function translatorsFor(
  interaction: BaseInteraction,
  chosen: { own?: string; place?: string } = {},
): Pick<Context, 't' | 'tPublic'> {
  const t = translatorFor(chosen.own ?? interaction.locale);
  return { t, tPublic: interaction.guildId ? translatorFor(chosen.place ?? interaction.guildLocale) : t };
}

/** If the store is down we keep Discord's locales, and the handler reports the failure. */
async function chooseLanguages(interaction: BaseInteraction, context: Context, isOfCrowd = false): Promise<void> {
  const { app, caller } = context;
  const reading = chosenLanguages(app, caller.place, caller.person.id);
  const chosen = await (isOfCrowd ? reading : app.load.measure(caller.place, reading)).catch(() => undefined);
  Object.assign(context, translatorsFor(interaction, chosen));
  caller.language = context.tPublic.language;
}

/** Finds each interaction's handler, and sees that the player gets an answer whatever happens. */
export class Router {
  readonly crowdPresses = new CrowdPresses();
  private readonly components: Map<string, Component>;
  private readonly openToBlocked: Set<Command<CommandInteraction> | Component | undefined>;
  private readonly inFlight = new Set<Promise<void>>();
  private crowdInFlight = 0;
  private maxInFlight = MAX_IN_FLIGHT;
  private readonly presses = new Presses();
  private readonly byPlayer = new Queues();
  /** A resumed gateway may replay events. */
  private readonly seen = new LRUCache<string, true>({ max: 5000 });

  constructor(
    private readonly commands: readonly Command<CommandInteraction>[],
    private readonly tools: Pick<Context, 'app' | 'messages' | 'host'>,
    private readonly observer: Observer,
  ) {
    const components = [neverMind, ...commands.flatMap((command) => command.components ?? [])];
    this.components = new Map(components.map((component) => [component.name, component]));
    if (this.components.size < components.length) throw new Error('Two components have the same name.');
    const open = commands.filter(({ isOpenToBlocked }) => isOpenToBlocked);
    this.openToBlocked = new Set([neverMind, ...open, ...open.flatMap((command) => command.components ?? [])]);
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
    const context = { caller, channelType, ...this.tools, ...translatorsFor(interaction) };
    caller.hasBot = isBotPresent(interaction);
    caller.canPost = !whyNotPost(interaction, context) && !messages.closed.until(caller.channelId, 'post');
    const isOfCrowd = this.isOfCrowd(interaction);
    if (isOfCrowd) this.crowdInFlight += 1;
    const handling = this.answer(interaction, context)
      .catch((error: unknown) => void this.observer.onError(error, this.sourceOf(interaction)))
      .finally(() => {
        // Whatever was waiting for the channel gets another try, and perhaps this click's token.
        if (!interaction.isAutocomplete()) messages.closed.reopen(caller.channelId);
        messages.routes.unanswered.delete(interaction.token);
        this.inFlight.delete(handling);
        if (isOfCrowd) this.crowdInFlight -= 1;
        handlings.delete(interaction);
      });
    this.inFlight.add(handling);
  }

  /** Turns new interactions away, except a crowd's, and waits for those that have arrived. */
  async close(): Promise<void> {
    this.maxInFlight = 0;
    await Promise.all(this.inFlight);
  }

  private componentOf({ customId }: ComponentInteraction): Component | undefined {
    return this.components.get(customId.split(':')[0] ?? '');
  }

  private isOfCrowd(interaction: Interaction): boolean {
    return interaction.isButton() && this.componentOf(interaction)?.isForCrowd === true;
  }

  /** For the log. Options and the rest of a `custom_id` are left out, since they may hold a pick or a user's id. */
  private sourceOf(interaction: Interaction): string {
    if ('customId' in interaction) return `component ${this.componentOf(interaction)?.name}`;
    const subcommand = interaction.isChatInputCommand() && interaction.options.getSubcommand(false);
    return `command /${interaction.commandName}${subcommand ? ` ${subcommand}` : ''}`;
  }

  private dispatch(interaction: Interaction, handling: Handling): Promise<unknown> | false {
    const { caller } = handling.context;
    const isClick = interaction.isMessageComponent() || interaction.isModalSubmit();
    const isOfCrowd = this.isOfCrowd(interaction);
    const isBusy = !isOfCrowd && this.load - this.crowdInFlight >= this.maxInFlight;
    if (isBusy) return interaction.isRepliable() && refuse(interaction, 'busy');
    if (!isClick) return this.runCommand(interaction, handling.context);

    // One player's presses are applied in the order in which they arrived.
    return new Promise((resolve) => {
      const press = (letNextGo: () => void): void => {
        handling.onAnswering = letNextGo;
        resolve(this.press(interaction, handling.context).finally(letNextGo));
      };
      const saved = this.byPlayer.run(`${caller.place}/${caller.person.id}`, () => new Promise<void>(press));
      if (isOfCrowd) this.crowdPresses.add(interaction, saved);
    });
  }

  private async press(interaction: ComponentInteraction, context: Context): Promise<unknown> {
    const component = this.componentOf(interaction);
    if (interaction.isButton()) {
      const isDoubleTap = !component?.isPaging && this.presses.isDoubleTap(interaction);
      if (isDoubleTap) await deferUpdate(interaction);
      else this.presses.count(interaction);
      // A crowd's press that has waited long was deferred as a reply, which needs its text.
      if (isDoubleTap && !isLoading(interaction)) return;
    }
    await chooseLanguages(interaction, context, component?.isForCrowd);
    const block = !this.openToBlocked.has(component) && context.app.blocks.refusalFor(context.caller);
    if (block) return refuse(interaction, block);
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
    const block = !this.openToBlocked.has(command) && context.app.blocks.refusalFor(context.caller);
    if (interaction.isAutocomplete()) return !block && command?.autocomplete?.(interaction, context);
    if (block) return refuse(interaction, block);
    return command ? command.execute(interaction, context) : refuse(interaction, 'unknown-control');
  }

  private async answer(interaction: Interaction, context: Context): Promise<void> {
    const { onAcknowledged, onHandled } = this.observer;
    const onError = (error: unknown): void => {
      const reference = this.observer.onError(error, this.sourceOf(interaction));
      handling.reference ??= reference;
    };
    const startedAt = performance.now();
    const events = { onError, onAcknowledged: () => onAcknowledged((performance.now() - startedAt) / 1000) };
    const deferral = new Deferral(interaction, events, this.isOfCrowd(interaction));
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
