import type {
  AutocompleteInteraction,
  ChannelType,
  ChatInputCommandInteraction,
  CommandInteraction,
  RESTPostAPIApplicationCommandsJSONBody,
} from 'discord.js';
import type { App, Caller } from '../app/app.js';
import type { Component } from './button.js';
import type { MessageSync } from './delivery/message-sync.js';
import type { PostView } from './delivery/views.js';
import type { Translator } from './translator.js';
import type { Host } from './ui/host.js';

/** What every handler gets beside its interaction. */
export interface Context {
  app: App;
  caller: Caller;
  /** For private messages, in their reader's language. */
  t: Translator;
  /** For new public messages, in the server's language, or in a DM the caller's. */
  tPublic: Translator;
  messages: MessageSync;
  host: Host;
  /** Where the bot is absent, the interaction itself cannot say. */
  channelType: ChannelType | undefined;
}

export interface Command<Interaction extends CommandInteraction = ChatInputCommandInteraction> {
  data: { name: string; toJSON(): RESTPostAPIApplicationCommandsJSONBody };
  execute(interaction: Interaction, context: Context): Promise<unknown>;
  autocomplete?(interaction: AutocompleteInteraction, context: Context): Promise<unknown>;
  /** The command's buttons, select menus and modals. */
  components?: readonly Component[];
  /** How its posts look. */
  posts?: readonly PostView[];
  /** Someone whom the host has blocked may still use it, and its components. */
  isOpenToBlocked?: boolean;
}
