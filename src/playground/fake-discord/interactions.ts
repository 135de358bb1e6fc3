/** https://discord.com/developers/docs/interactions/receiving-and-responding */

import { randomBytes } from 'node:crypto';
import {
  InteractionResponseType as Callback,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
} from 'discord-api-types/v10';
import { z } from 'zod';
import { ApiError, checked, invalid, RateLimited } from './api-error.js';
import { choices } from './command-rules.js';
import { type Modal, modal } from './component-schemas.js';
import { EMPTY, parseMessageBody, type Upload } from './message-rules.js';
import { type Channel, type Draft, hasBot, type Message, sendPermission, type User, type World } from './world.js';

const CALLBACK_MS = 3000;
const TOKEN_MS = 15 * 60_000;
const USER_INSTALL_FOLLOW_UPS = 5;
/** Discord does not document this limit. Library authors have measured it. */
const CHANNEL_FOLLOW_UPS = { count: 30, withinMs: 60_000 };

export interface Interaction {
  id: string;
  token: string;
  type: InteractionType;
  user: User;
  channel: Channel;
  commandName?: string;
  clicked?: Message;
  createdAt: number;
  /** The callback's type, once there is one. */
  callback?: Callback;
  /** Resolves to the milliseconds that the callback took, or to undefined when none came in time. */
  answered: Promise<number | undefined>;
  original?: Message;
  followUps: Message[];
  modal?: Modal;
  choices?: z.infer<typeof choices>;
}

export type SavedInteraction = Omit<Interaction, 'answered'>;
export type Opening = Pick<Interaction, 'type' | 'user' | 'channel' | 'commandName' | 'clicked'>;

const callbackBody = z.object({
  type: z.enum(Callback),
  data: z.looseObject({ flags: z.int().optional() }).optional(),
});

function allowedCallbacks({ type, clicked }: Interaction): Callback[] {
  if (type === InteractionType.ApplicationCommandAutocomplete) return [Callback.ApplicationCommandAutocompleteResult];
  return [
    Callback.ChannelMessageWithSource,
    Callback.DeferredChannelMessageWithSource,
    ...(clicked ? [Callback.DeferredMessageUpdate, Callback.UpdateMessage] : []),
    ...(type === InteractionType.ModalSubmit ? [] : [Callback.Modal]),
  ];
}

/** Where only a user has installed the app, Discord hides its replies if that user may not use outside apps there. */
function audienceOf({ user, channel }: Interaction, flags = 0): User | undefined {
  const needed = PermissionFlagsBits.UseExternalApps | sendPermission(channel);
  const isForced = channel.kind === 'other-server' && (user.permissions & needed) !== needed;
  return isForced || flags & MessageFlags.Ephemeral ? user : undefined;
}

/** One callback within 3 seconds, and then a token that lasts 15 minutes. */
export class Interactions {
  private readonly byToken = new Map<string, Interaction>();
  private readonly awaitingCallback = new Map<string, () => void>();
  private readonly followedUpAt = new Map<Channel, number[]>();

  constructor(private readonly world: World) {}

  /** The answered interactions whose tokens still work, without what cannot be saved. */
  get live(): SavedInteraction[] {
    return [...this.byToken.values()]
      .filter(({ callback, createdAt }) => callback && this.world.now() - createdAt <= TOKEN_MS)
      .map(({ answered: _answered, ...saved }) => saved);
  }

  restore(saved: SavedInteraction): void {
    this.byToken.set(saved.token, { ...saved, answered: Promise.resolve(0) });
  }

  open(opening: Opening): Interaction {
    const token = randomBytes(150).toString('base64url');
    const sentAt = performance.now();
    const answered = new Promise<number | undefined>((resolve) => {
      const finish = (ms?: number): void => {
        clearTimeout(timer);
        this.awaitingCallback.delete(token);
        resolve(ms);
      };
      const timer = setTimeout(finish, CALLBACK_MS);
      this.awaitingCallback.set(token, () => finish(performance.now() - sentAt));
    });
    const interaction = {
      ...opening,
      id: this.world.newId(),
      token,
      createdAt: this.world.now(),
      answered,
      followUps: [],
    };
    this.byToken.set(token, interaction);
    return interaction;
  }

  callBack(id: string, token: string, body: unknown, uploads: Upload[]): Interaction {
    const interaction = this.byToken.get(token);
    if (interaction?.callback) throw new ApiError('alreadyAcknowledged');
    const finish = this.awaitingCallback.get(token);
    if (!finish || interaction?.id !== id) throw new ApiError('unknownInteraction');
    const { type, data = {} } = checked(callbackBody, body);
    if (!allowedCallbacks(interaction).includes(type))
      throw invalid(['type'], 'Not a valid callback for this interaction');
    this.apply(interaction, type, data, uploads);
    interaction.callback = type;
    finish();
    return interaction;
  }

  followUp(token: string, draft: Draft): Message {
    const interaction = this.withToken(token);
    const { original, channel, followUps } = interaction;
    // Straight after a deferred reply, a followup fills in the loading message and takes its visibility.
    if (original && original.flags & MessageFlags.Loading) return this.world.edit(original, draft);
    if (!hasBot(channel) && followUps.length >= USER_INSTALL_FOLLOW_UPS) throw new ApiError('tooManyFollowUps');
    const now = this.world.now();
    const recent = this.followedUpAt.get(channel)?.filter((time) => time > now - CHANNEL_FOLLOW_UPS.withinMs) ?? [];
    if (recent.length >= CHANNEL_FOLLOW_UPS.count)
      throw new RateLimited(Math.min(...recent) + CHANNEL_FOLLOW_UPS.withinMs - now);
    const message = this.world.post(channel, draft, { onlyFor: audienceOf(interaction, draft.body.flags) });
    this.followedUpAt.set(channel, [...recent, now]);
    followUps.push(message);
    return message;
  }

  /** A token reaches its own original and followups, and nothing else. */
  messageOf(token: string, id: string): Message {
    const { original, followUps, callback } = this.withToken(token);
    const isOwnOriginal = callback !== Callback.DeferredMessageUpdate && callback !== Callback.UpdateMessage;
    const message =
      id === '@original'
        ? original
        : [...followUps, isOwnOriginal ? original : undefined].find((own) => own?.id === id);
    return this.existing(message);
  }

  private existing(message: Message | undefined): Message {
    if (!message || !this.world.messages.has(message.id)) throw new ApiError('unknownMessage');
    return message;
  }

  private withToken(token: string): Interaction {
    const interaction = this.byToken.get(token);
    if (!interaction?.callback) throw new ApiError('unknownWebhook');
    if (this.world.now() - interaction.createdAt > TOKEN_MS) throw new ApiError('invalidToken');
    return interaction;
  }

  private apply(interaction: Interaction, type: Callback, data: { flags?: number }, uploads: Upload[]): void {
    const { world } = this;
    const { channel, user, commandName, clicked } = interaction;
    const origin = {
      onlyFor: audienceOf(interaction, data.flags),
      command: commandName ? { user, name: commandName } : undefined,
    };
    switch (type) {
      case Callback.ChannelMessageWithSource:
        interaction.original = world.post(channel, { body: parseMessageBody(data), uploads }, origin);
        break;
      case Callback.DeferredChannelMessageWithSource: {
        if ((data.flags ?? 0) & ~MessageFlags.Ephemeral) throw invalid(['data', 'flags'], 'Only the ephemeral flag');
        const flags = MessageFlags.Loading | (origin.onlyFor ? MessageFlags.Ephemeral : 0);
        interaction.original = world.add({ ...EMPTY, ...origin, flags, channel, author: world.bot, pings: [] });
        break;
      }
      case Callback.DeferredMessageUpdate:
        interaction.original = clicked;
        break;
      case Callback.UpdateMessage:
        // This callback has been seen to drop files that other edits keep.
        interaction.original = world.edit(this.existing(clicked), {
          body: { attachments: [], ...parseMessageBody(data) },
          uploads,
        });
        break;
      case Callback.Modal:
        interaction.modal = checked(modal, data);
        break;
      default:
        interaction.choices = checked(z.object({ choices }), data).choices;
    }
  }
}
