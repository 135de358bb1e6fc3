// The least that a duel can cost on discord.js's own path: its nine calls, with fixed text, no game and no store.
import { ButtonStyle, Client, ComponentType, Events, MessageFlags } from 'discord.js';

const client = new Client({
  intents: [],
  rest: { api: process.env.DISCORD_API_URL, globalRequestsPerSecond: Number.POSITIVE_INFINITY },
});
/** The `/rps` interaction and first picker of each duel, by the interaction's id. */
const duels = new Map();

function message(content, duelId, ...labels) {
  const components = labels.map((label) => ({
    type: ComponentType.Button,
    style: ButtonStyle.Primary,
    label,
    custom_id: `${label}:${duelId}`,
  }));
  return { content, components: labels.length > 0 ? [{ type: ComponentType.ActionRow, components }] : [] };
}

const pickerFor = (duelId) => ({
  ...message('Now pick your move', duelId, 'Rock', 'Paper', 'Scissors'),
  flags: MessageFlags.Ephemeral,
});

async function answer(interaction) {
  if (interaction.isCommand()) {
    const duel = { command: interaction };
    duels.set(interaction.id, duel);
    await interaction.reply(message('Ann challenges Bob', interaction.id, 'Accept'));
    duel.picker = interaction.followUp(pickerFor(interaction.id));
    return duel.picker;
  }
  const [label, duelId] = interaction.customId.split(':');
  const { command, picker } = duels.get(duelId);
  if (label === 'Accept') {
    await interaction.reply(pickerFor(duelId));
    return command.editReply(message('Round 1', duelId, 'Pick'));
  }
  if (label === 'Paper') {
    await interaction.update(message('You picked Paper'));
    return command.editReply(message('Ann has picked', duelId, 'Pick'));
  }
  duels.delete(duelId);
  const result = message('Ann wins 1–0');
  await interaction.update(result);
  return Promise.all([command.editReply(result), command.editReply({ message: await picker, ...result })]);
}

client.on(Events.InteractionCreate, (interaction) => answer(interaction).catch(console.error));
client.once(Events.ClientReady, () => console.log('Ready'));
await client.login(process.env.DISCORD_TOKEN);
