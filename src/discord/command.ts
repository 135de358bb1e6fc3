import type {
  AutocompleteInteraction,
  ChannelType,
  ChatInputCommandInteraction,
  CommandInteraction,
  RESTPostAPIApplicationCommandsJSONBody,
} from 'discord.js';
import type { App, Caller } from '../app/app.js';
import type { JobHandlers } from '../app/jobs/scheduler.js';
import type { ActiveGame } from '../app/matches/active-games.js';
import type { Component } from './button.js';
import type { MessageSync, SyncedMessage } from './message-sync/message-sync.js';
import type { Translator } from './translator.js';

/** What every handler gets beside its interaction. */
export interface Context {
  app: App;
  caller: Caller;
  /** For private messages, in their reader's language. */
  t: Translator;
  /** For new public messages, in the server's language, or in a DM the caller's. */
  tPublic: Translator;
  messages: MessageSync;
  /** With no channel cache, the interaction itself cannot say. */
  channelType: ChannelType | undefined;
}

export interface Command<Interaction extends CommandInteraction = ChatInputCommandInteraction> {
  data: { name: string; toJSON(): RESTPostAPIApplicationCommandsJSONBody };
  execute(interaction: Interaction, context: Context): Promise<unknown>;
  autocomplete?(interaction: AutocompleteInteraction, context: Context): Promise<unknown>;
  /** Its buttons, select menus and modals. */
  components?: readonly Component[];
  /** The messages that show one of its games, for `MessageSync` to keep up to date. `t` is the game's public one. */
  messagesOf?(game: ActiveGame, t: Translator, messages: MessageSync): SyncedMessage[];
  /** The kinds of stored job that it handles. */
  jobs?(messages: MessageSync): JobHandlers;
}
