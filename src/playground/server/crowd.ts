/** Made-up people who press buttons at random. They know nothing of what the buttons do. */

import { randomInt } from 'node:crypto';
import { ComponentType } from 'discord-api-types/v10';
import { flatten } from '../fake-discord/component-schemas.js';
import type { LocalDiscord } from '../fake-discord/local-discord.js';
import type { Channel, Message, User } from '../fake-discord/world.js';

const ADJECTIVES = `Bold Brave Brisk Calm Clever Cosy Daring Dizzy Eager Fancy Fuzzy Gentle Happy Jolly Keen Lucky Merry
  Mighty Nimble Proud Quiet Shy Sleepy Sly Witty`.split(/\s+/);
const ANIMALS = `Badger Bison Crab Crane Dingo Ferret Finch Gecko Heron Koala Lemur Llama Moose Newt Otter Panda Puffin
  Seal Walrus Yak`.split(/\s+/);
export const CROWD_SIZE = { min: 10, max: ADJECTIVES.length * ANIMALS.length };
/** Each of them takes this long to press, which leaves a real person time to read the message. */
const THINK_MS = { min: 1000, max: 6000 };

/** Neighbours share neither word, and every number gets a name of its own. */
function nameFor(number: number): string {
  const animal = (number + Math.floor(number / 100)) % ANIMALS.length;
  return `${ADJECTIVES[number % ADJECTIVES.length]} ${ANIMALS[animal]}`;
}

function firstRowOf({ components }: Message): string[] {
  const row = flatten(components).find(({ type }) => type === ComponentType.ActionRow);
  return flatten(row ? [row] : []).flatMap(({ type, custom_id, disabled }) =>
    type === ComponentType.Button && custom_id && !disabled ? custom_id : [],
  );
}

export class Crowd {
  private people: User[] = [];
  private channel: Channel | undefined;
  private newest: Message | undefined;
  private timers: NodeJS.Timeout[] = [];

  constructor(private readonly discord: LocalDiscord) {
    discord.world.on('change', (message) => {
      // They dismiss whatever they are told in private.
      if (message?.onlyFor?.isInCrowd) discord.world.messages.delete(message.id);
      else if (message && this.isNewer(message)) this.follow(message);
    });
  }

  /** 0 when there is none. */
  get size(): number {
    return this.people.length;
  }

  start(channel: Channel, size: number): void {
    const { world } = this.discord;
    const made = [...world.users.values()].filter(({ isInCrowd }) => isInCrowd);
    while (made.length < size) made.push(world.addUser(nameFor(made.length), { isInCrowd: true }));
    this.people = made.slice(0, size);
    this.channel = channel;
    this.newest = undefined;
    const newest = [...world.messages.values()].findLast((message) => this.isNewer(message));
    if (newest) this.follow(newest);
  }

  stop(): void {
    this.people = [];
    this.channel = undefined;
    for (const timer of this.timers) clearTimeout(timer);
  }

  private isNewer({ id, channel, onlyFor, author }: Message): boolean {
    return channel === this.channel && !onlyFor && !!author.isBot && BigInt(id) > BigInt(this.newest?.id ?? 0);
  }

  /** A lone button is no choice. It is often "again", and they would press that for ever. */
  private follow(message: Message): void {
    this.newest = message;
    for (const timer of this.timers) clearTimeout(timer);
    this.timers = this.people.map((person) => {
      const press = (): void => {
        const buttons = this.discord.world.messages.has(message.id) ? firstRowOf(message) : [];
        const chosen = buttons.length > 1 && buttons[randomInt(buttons.length)];
        if (chosen) this.discord.actions.press(person, message, chosen);
      };
      return setTimeout(press, randomInt(THINK_MS.min, THINK_MS.max)).unref();
    });
  }
}
