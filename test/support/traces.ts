import { startRoyale } from './royales.js';
import { beat, startDuel } from './stage.js';
import { playToTheEnd, startTournament } from './tournaments.js';

/** Has one person use every feature that stores something about them. */
export async function leaveTraces(stage) {
  const { bob, cat, admin } = stage;
  const leaver = stage.person('Zebulon', { permissions: admin.user.permissions });
  const dm = stage.discord.world.addChannel('dm');
  await beat(leaver.in(dm), bob.in(dm));
  await beat(leaver, bob, { for: 'Zebulon buys lunch' });
  await leaver.in(dm).run('rps-daily');
  await leaver.in(dm).press('Rock');
  await leaver.run('rps-ladder');
  await leaver.press('Play');
  await startDuel(leaver, admin, { pace: 'slow' });
  await startTournament(leaver, [bob, cat], { title: 'Zebulon Cup' });
  await playToTheEnd(stage, [bob, cat]);
  await admin.run('rps-admin new-season');
  await admin.press('Confirm');
  await leaver.run('rps', { ai: 'master', first_to: 5 });
  await leaver.press('Rock');
  await leaver.run('rps-admin add-rules');
  await leaver.submit({ name: 'Zebulon rules', rules: 'Zebulon wins' });
  await startRoyale(stage, [leaver, bob], 'PR', { hearts: 1 });
  await startRoyale(stage, [leaver, bob, cat], 'RRR', { title: 'Zebulon Royale' });
  await leaver.run('rps-party');
  await cat.press('Join');
  await cat.run('rps', { opponent: leaver.id });
  await leaver.run('rps-tournament');
  for (const player of [leaver, cat, admin]) await player.press('Join');
  await leaver.press('Start');
  const openCard = await startDuel(leaver, bob);
  await leaver.run('rps-me challenges');
  return { leaver, openCard };
}
