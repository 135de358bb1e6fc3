// The least that any discord.js bot can do: one small reply to each interaction.
import { Client, Events, MessageFlags } from 'discord.js';

const client = new Client({ intents: [], rest: { api: process.env.DISCORD_API_URL } });
client.on(Events.InteractionCreate, (interaction) =>
  interaction.reply({ content: 'ok', flags: MessageFlags.Ephemeral }).catch(console.error),
);
client.once(Events.ClientReady, () => console.log('Ready'));
await client.login(process.env.DISCORD_TOKEN);
