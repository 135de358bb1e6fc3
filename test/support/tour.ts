import { translatorFor } from '../../src/discord/translator.js';
import { labelsOf } from './actor.js';
import { DAY, MINUTE, type Stage, textOf } from './stage.js';

/** Discord's longest name, made of what takes the most escaping. */
const longName = (index: number) => `${index}`.padEnd(32, '*_');
const MOVES = Array.from({ length: 15 }, (_, index) => `${index + 1} `.padEnd(20, 'W'));
const LARGEST_RULES = MOVES.map(
  (move, index) => `${move} > ${[1, 2, 3, 4, 5, 6, 7].map((step) => MOVES[(index + step) % 15]).join(', ')}`,
).join('\n');

/** Uses every command in one language, and returns each screen that appeared on the way. */
export async function tour(stage: Stage, locale: string, nameOf = longName) {
  const t = translatorFor(locale);
  const players = stage.crowd(9, nameOf);
  const [ann, bob, cat] = players;
  const { admin } = stage;
  for (const { user } of [...players, admin]) user.locale = locale;
  stage.guild.locale = locale;
  const screens = new Set<string>();
  const seen = async (action: Promise<unknown>) => {
    await action;
    for (const message of stage.discord.world.messages.values())
      screens.add([textOf(message), ...labelsOf(message).map((label) => `[${label}]`)].join('\n'));
  };
  const run = (actor, path, values?) => seen(actor.run(path, values));
  const press = (actor, button, message?) => seen(actor.press(t(`buttons.${button}`), message));
  const pick = (actor, move) => seen(actor.press(t(`moves.${move}`)));
  const pass = (ms) => seen(stage.pass(ms));
  const title = nameOf === longName ? '*_'.repeat(20) : undefined;

  await run(ann, 'rps-help');
  await run(ann, 'rps-stats');
  await run(ann, 'rps', { opponent: ann.id });
  await run(ann, 'rps', { ai: 'repeat-last', first_to: 3 });
  for (let round = 0; round < 12 && !labelsOf(ann.private).includes(t('buttons.share')); round++)
    await pick(ann, ['rock', 'paper', 'scissors'][round % 3]);
  await press(ann, 'proof');
  await press(ann, 'share');

  for (const other of players.slice(1, 7)) {
    await run(ann, 'rps', { opponent: other.id, first_to: other === bob ? 2 : 1, ...(title && { for: title }) });
    await press(other, 'accept');
    for (const reply of other === bob ? ['paper', 'scissors', 'rock', 'rock'] : ['rock']) {
      await pick(ann, 'paper');
      await pick(other, reply);
    }
  }
  await run(ann, 'rps', { opponent: bob.id });
  await press(cat, 'accept');
  await press(bob, 'decline');
  await run(ann, 'rps', { open: true, rules: 'lizard-spock' });
  await press(bob, 'accept');
  await press(bob, 'rules');
  await pick(ann, 'spock');
  for (let step = 0; step < 8; step++) await pass(MINUTE / 2);
  await run(ann, 'rps', { opponent: cat.id, pace: 'slow' });
  await press(cat, 'accept');
  await run(ann, 'rps-me matches');
  await press(cat, 'forfeit');
  await press(cat, 'confirm');

  await run(ann, 'rps-party', { find: 'loser', ...(title && { title }) });
  const party = stage.card;
  for (const player of players.slice(1)) await press(player, 'join', party);
  await press(ann, 'start', party);
  for (const player of players) {
    await press(player, 'pick', party);
    await pick(player, player === bob ? 'rock' : 'paper');
  }

  await run(ann, 'rps-royale', { hearts: 2, ...(title && { title }) });
  for (const [round, losers] of [1, 3, 8, 8].entries()) {
    const message = stage.card;
    for (const player of players.toReversed())
      await seen(player.press(t(players.indexOf(player) >= 9 - losers ? 'moves.rock' : 'moves.paper'), message));
    if (round === 0) await press(ann, 'start', message);
  }

  for (const format of ['double', 'round-robin']) {
    await run(admin, 'rps-tournament', { format, first_to: 1, ...(title && { title }) });
    const card = stage.card;
    const entrants = players.slice(0, format === 'double' ? 5 : 3);
    for (const player of entrants) await press(player, 'join', card);
    await press(admin, 'start', card);
    for (let round = 0; round < 9; round++) {
      const due = entrants.filter(({ id }) => stage.card.pings.includes(id));
      if (!labelsOf(stage.card).includes(t('buttons.play'))) break;
      const call = stage.card;
      await press(ann, 'myMatches');
      for (const player of due) await press(player, 'play', call);
      const pairs = textOf(call)
        .split('\n')
        .map((line) => due.filter(({ id }) => line.includes(id)));
      for (const [winner, loser] of pairs.filter((pair) => pair.length === 2)) {
        await pick(winner, 'paper');
        await pick(loser, 'rock');
      }
      await pass(3000);
    }
  }
  await run(admin, 'rps-tournament', { starts: '2h', repeat: 'weekly' });

  await run(ann, 'rps-daily');
  for (let round = 0; round < 60 && !labelsOf(ann.private).includes(t('buttons.share')); round++)
    await ann.press(t('moves.rock'));
  await press(ann, 'share');
  await run(bob, 'rps-ladder');
  await run(ann, 'rps-watch', { first: 'easy', second: 'master', rounds: 20 });
  await run(ann, 'rps-stats');
  await press(ann, 'tells');
  await run(bob, 'rps-history', { user: ann.id });
  for (const board of ['rating', 'wins', 'streak', 'ai', 'titles', 'daily', 'ladder'])
    await run(ann, 'rps-leaderboard', { board });
  await press(bob, 'me');

  await run(admin, 'rps-admin add-rules');
  await seen(admin.submit({ name: 'broken', rules: '1x > 2x\n2x > 1x' }));
  await run(admin, 'rps-admin add-rules');
  await seen(admin.submit({ name: 'largest', rules: LARGEST_RULES }));
  await run(ann, 'rps-help', { rules: 'largest' });
  await run(admin, 'rps-admin live-board', { board: 'wins' });
  await run(admin, 'rps-admin roles');
  await run(admin, 'rps-admin ban', { user: bob.id, days: 2, refund: true });
  await run(bob, 'rps', { open: true });
  await run(admin, 'rps-admin bans');
  await run(admin, 'rps-admin new-season');
  await press(admin, 'confirm');
  await run(admin, 'rps-admin settings', { seasons: 'monthly' });
  await run(ann, 'rps-me export');
  await run(ann, 'rps-me delete');
  await press(ann, 'confirm');
  await pass(DAY);
  return [...screens];
}
