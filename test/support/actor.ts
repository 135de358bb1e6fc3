import { flatten } from '../../src/playground/fake-discord/component-schemas.js';
import { textOf } from '../../src/playground/fake-discord/message-rules.js';
import type { Channel, Message, User } from '../../src/playground/fake-discord/world.js';
import type { Stage } from './stage.js';

/** Anything quicker is a double tap. */
const HUMAN_GAP_MS = 520;

export const controlOf = (message: Pick<Message, 'components'>, label: string) =>
  flatten(message.components).find(
    (found) => found.label === label || found.label?.startsWith(`${label} · `) || found.placeholder === label,
  );

export const labelsOf = (message: Message) => flatten(message.components).flatMap(({ label }) => label ?? []);

/** A person using Discord. Each action resolves, once the bot is done, to the text of the messages that answered it. */
export class Actor {
  readonly id: string;
  last;

  constructor(
    readonly stage: Stage,
    readonly user: User,
    readonly channel: Channel,
  ) {
    this.id = user.id;
  }

  in(channel: Channel) {
    return new Actor(this.stage, this.user, channel);
  }

  get visible() {
    const all = [...this.stage.discord.world.messages.values()];
    return all.filter(({ channel, onlyFor = this.user }) => channel === this.channel && onlyFor === this.user);
  }

  /** The newest message that only they can see. */
  get private() {
    return this.visible.findLast(({ onlyFor }) => onlyFor);
  }

  withButton(label: string) {
    const message = this.visible.findLast((candidate) => controlOf(candidate, label));
    const shown = (seen: Message) => `${textOf(seen)}\n[${labelsOf(seen).join('] [')}]`;
    if (!message) throw new Error(`${this.user.name} sees no ${label} in:\n${this.visible.map(shown).join('\n---\n')}`);
    return message;
  }

  run(path: string, values = {}, focused?: string) {
    this.stage.typed.push(...Object.values(values).map(String));
    return this.answerTo(this.stage.discord.actions.run(this.user, this.channel, path, values, focused));
  }

  press(label: string, message = this.withButton(label), values?: string[]) {
    return this.aim(label, message, values)();
  }

  /** A press to make later, on the message as it looks now, and no sooner than `afterMs` after their last. */
  aim(label: string, message = this.withButton(label), values?: string[]) {
    const seen = { components: message.components };
    const id = controlOf(seen, label).custom_id;
    return (afterMs = HUMAN_GAP_MS) => {
      const { clock, discord, pressedAt } = this.stage;
      const waitMs = (pressedAt.get(this.id) ?? 0) + afterMs - clock.now();
      if (waitMs > 0) clock.skip(waitMs);
      pressedAt.set(this.id, clock.now());
      return this.answerTo(discord.actions.press(this.user, message, id, values, seen));
    };
  }

  submit(fields: Record<string, string>) {
    this.stage.typed.push(...Object.values(fields));
    return this.answerTo(this.stage.discord.actions.submit(this.last, fields));
  }

  async answerTo(interaction) {
    this.last = interaction;
    await this.stage.awaitAnswer(interaction);
    const { messages } = this.stage.discord.world;
    return [interaction.original, ...interaction.followUps]
      .filter((message) => messages.has(message?.id))
      .map(textOf)
      .join('\n');
  }

  /** Whether the last action's only new message was for their eyes alone. */
  get wasToldPrivately() {
    const { original, clicked, followUps } = this.last;
    const made = [original, ...followUps].filter((message) => message !== clicked);
    return made.length === 1 && made[0].onlyFor === this.user;
  }
}
