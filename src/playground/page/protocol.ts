/** What the page and its server say to each other. */

import type { APIMessageTopLevelComponent, APIModalInteractionResponseCallbackData } from 'discord-api-types/v10';

export interface Person {
  id: string;
  name: string;
  isBot: boolean;
  isAdmin: boolean;
  roles: string[];
  locale: string;
}

/** A role or a channel. */
export interface Named {
  id: string;
  name: string;
}

/** What can be mentioned, or given as an option's value. */
export interface Directory {
  people: Person[];
  /** The made-up people, whom the bot may mention, but nobody can choose. */
  crowd: Named[];
  roles: Named[];
  channels: Named[];
}

export type ServerSwitch = 'hasBot' | 'mayPost' | 'mayManageRoles';

export type Translations = Partial<Record<string, string>> | null;

export interface Choice {
  name: string;
  name_localizations?: Translations;
  value: string | number;
}

export interface PageOption {
  type: number;
  name: string;
  description: string;
  description_localizations?: Translations;
  required?: boolean;
  autocomplete?: boolean;
  choices?: Choice[];
}

export interface PageCommand {
  /** The command's name, and any subcommand's. */
  path: string;
  description: string;
  description_localizations?: Translations;
  options: PageOption[];
  isForAdmins: boolean;
}

export interface PageMessage {
  id: string;
  edits: number;
  authorId: string;
  onlyFor?: string;
  command?: { userId: string; name: string };
  flags: number;
  content: string;
  components: APIMessageTopLevelComponent[];
  files: { name: string; size: number; url: string; description?: string }[];
  pings: string[];
}

/** Something to try. `@other` in its line stands for the person in the other pane. */
export interface Idea {
  line: string;
  why: string;
}

/** The page knows nothing of the bot that it shows, so it is told this much. */
export interface Introduction {
  title: string;
  ideas: Idea[];
  /** By Discord's locale. */
  languages: Record<string, string>;
}

export interface PageState extends Introduction, Directory {
  /** The servers and the DM, and which of them the page shows. */
  places: Named[];
  placeId: string;
  /** A DM has none. */
  switches?: Record<ServerSwitch, boolean>;
  /** How many of them are pressing buttons. */
  crowdSize: number;
  commands: PageCommand[];
  messages: PageMessage[];
  /** The local Discord's time, which may have been moved on. */
  now: number;
}

export type Values = Record<string, string | number | boolean>;

export type PersonAction =
  | { kind: 'command'; path: string; values: Values; focused?: string }
  | { kind: 'press'; messageId: string; customId: string; values?: string[] }
  | { kind: 'submit'; fields: Record<string, string> }
  | { kind: 'say'; text: string }
  | { kind: 'remove'; messageId: string }
  | { kind: 'locale'; locale: string }
  | { kind: 'admin'; isAdmin: boolean };

export type PageAction =
  | (PersonAction & { userId: string })
  | { kind: 'add-person'; name: string }
  /** Without a size, it stops the crowd. */
  | { kind: 'crowd'; size?: number }
  | { kind: 'skip'; ms: number }
  | { kind: 'go'; placeId: string }
  | { kind: 'switch'; name: ServerSwitch; isOn: boolean };

export interface Answer {
  error?: string;
  modal?: APIModalInteractionResponseCallbackData;
  choices?: Choice[];
}
