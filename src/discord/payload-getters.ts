/**
 * discord.js calls `require` inside these getters, for every message that it sends, and Node resolves the path afresh
 * each time. That is 3% of the bot's CPU under load. These make the same checks with the classes already imported.
 */
import { BaseInteraction, InteractionWebhook, Message, MessagePayload, Webhook, WebhookClient } from 'discord.js';

const TARGETS = {
  isInteraction: [BaseInteraction, InteractionWebhook],
  isMessage: [Message],
  isWebhook: [Webhook, WebhookClient],
};

for (const [name, classes] of Object.entries(TARGETS))
  Object.defineProperty(MessagePayload.prototype, name, {
    get(this: MessagePayload): boolean {
      return classes.some((kind) => this.target instanceof kind);
    },
  });
