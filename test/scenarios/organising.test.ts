import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { knockoutPicture } from '../../commands/rps-tournament/knockout.js';
import { leaguePicture } from '../../commands/rps-tournament/league.js';
import { english } from '../../src/discord/translator.js';
import { oneOf, seededRandom } from '../../src/game/random.js';
import { tournamentKey } from '../../src/store/keys.js';
import { matrix } from '../support/matrix.js';
import { rawRecords } from '../support/raw-store.js';
import { confirmed, DAY, exportOf, forfeit, MINUTE, stageWithBot, textOf, turnPings } from '../support/stage.js';
import { bracketOf, callsOf, pairsDue, playGame, playToTheEnd, startTournament } from '../support/tournaments.js';

const HOUR = 60 * MINUTE;
const CHOOSE = "See a tournament's results";
const startOf = (card) => Number(/Starts <t:(\d+):f>/.exec(textOf(card))[1]) * 1000;
const resultsOf = (actor) =>
  parse(actor.private.files.find(({ name }) => name === 'results.csv').data, { bom: true, columns: true });

test("a start is read in the server's zone, is shown before it is sent, and keeps its local time each week", async () => {
  const stage = await stageWithBot();
  const { admin } = stage;
  const suggested = (path, name, typed) =>
    admin.run(path, { [name]: typed }, name).then(() => admin.last.choices[0].name);
  await stage.restart(Date.UTC(2031, 2, 25, 12) - stage.clock.now());
  expect(await suggested('rps-tournament', 'starts', 'friday 8pm')).toContain('no time zone');
  expect(await suggested('rps-admin settings', 'time_zone', 'são pau')).toBe('America/Sao_Paulo');
  expect(await admin.run('rps-admin settings', { time_zone: 'Atlantis' })).toContain('which time zone');
  expect(await admin.run('rps-admin settings', { time_zone: 'berlin' })).toContain('Europe/Berlin');
  expect(await suggested('rps-tournament', 'starts', 'friday 8pm')).toMatch(
    /^Friday · 2031-03-28 20:00 Europe\/Berlin · in 3 days$/,
  );
  expect(await suggested('rps-tournament', 'starts', '20h')).toMatch(/^Wednesday.* 09:00 .* in 20 hours$/);
  await admin.run('rps-tournament', { starts: 'friday 8pm', repeat: 'weekly', size: 4, prize: 'cake' });
  expect(startOf(stage.card)).toBe(Date.UTC(2031, 2, 28, 19));
  for (const wait of [4 * DAY, HOUR]) await stage.pass(wait);
  expect(startOf(stage.card)).toEqual(Date.UTC(2031, 3, 4, 18));
  expect(textOf(stage.card)).toMatch(/cake[\s\S]*0\/4/);
  stage.looksForEnglish = false;
});

test("a start with two readings is a question, and every choice's name reads back as itself", async () => {
  const stage = await stageWithBot();
  const { ann, admin } = stage;
  stage.looksForEnglish = false;
  await admin.run('rps-admin settings', { time_zone: 'Berlin' });
  const choicesFor = (path, name, typed) => admin.run(path, { [name]: typed }, name).then(() => admin.last.choices);
  const [morning, evening] = [Date.UTC(2031, 0, 18, 10), Date.UTC(2031, 0, 18, 22)];
  const question = await ann.run('rps-tournament', { starts: 'saturday 11:00', title: 'Late Cup', size: 4 });
  expect(question).toMatch(new RegExp(`<t:${morning / 1000}:F>.*\n.*<t:${evening / 1000}:F>`));
  expect(stage.public).toEqual([]);
  const press = ann.aim('2');
  await stage.restart();
  await press();
  expect(textOf(stage.card)).toMatch(/Late Cup[\s\S]*0\/4/);
  expect(startOf(stage.card)).toBe(evening);
  expect(await press()).toContain('has been answered');

  const choices = await choicesFor('rps-tournament', 'starts', 'saturday 11:00');
  for (const [index, at] of [morning, evening].entries()) {
    await admin.run('rps-tournament', { starts: choices[index].name });
    expect(startOf(stage.card)).toBe(at);
  }
  const [refusal] = await choicesFor('rps-tournament', 'starts', 'friday');
  expect(await admin.run('rps-tournament', { starts: refusal.name })).toContain('a day and no time');
  const [none] = await choicesFor('rps-admin settings', 'time_zone', '');
  expect(await admin.run('rps-admin settings', { time_zone: none.name })).not.toContain('Time zone');

  await ann.run('rps-tournament', { starts: '8pm IST', title: 'Forgotten Cup' });
  await stage.pass(61 * MINUTE);
  expect(await stage.app.store.list('tournament-draft/')).toEqual([]);
});

test('a field can be capped, and a slow sign-up lasts two days and counts as scheduled', async () => {
  const stage = await stageWithBot();
  const { ann, bob, cat } = stage;
  expect(await ann.run('rps-tournament', { format: 'round-robin', size: 17 })).toContain('at most 16');
  await ann.run('rps-tournament', { size: 2, pace: 'slow' });
  const { card } = stage;
  expect(await ann.run('rps-tournament', { pace: 'slow' })).toContain('already have a tournament scheduled');
  await stage.pass(47 * HOUR);
  for (const player of [ann, bob]) await player.press('Join');
  expect(await cat.press('Join')).toContain('full');
  expect(textOf(card)).toContain('2/2');
  await stage.pass(2 * HOUR);
  expect(textOf(card)).toContain('expired');
});

describe('Manage', () => {
  test('pauses every clock, holds the next round, and resumes by itself with a new turn, across a restart', async () => {
    const stage = await stageWithBot();
    const players = stage.crowd(4);
    await startTournament(stage.ann, players);
    const [[first, second], [third, fourth]] = pairsDue(stage, players);
    await playGame(stage, first, 'Paper');
    expect(await second.press('Manage')).toContain('Only the organiser');
    await second.press('Play');
    await stage.ann.press('Manage');
    await stage.ann.press('Pause');
    await stage.pass(20 * MINUTE);
    for (const message of [bracketOf(stage), first.private, second.private]) expect(textOf(message)).toContain('⏸️');
    await stage.restart();
    await stage.pass(10 * MINUTE);
    await stage.pass(11_000);
    expect(
      turnPings(stage)
        .flatMap(({ pings }) => pings)
        .sort(),
    ).toEqual([second.id, third.id, fourth.id].sort());
    await stage.pass(1.5 * MINUTE);

    await stage.ann.press('Manage');
    await stage.ann.press('Pause');
    await second.press('Rock');
    await Promise.all([playGame(stage, third, 'Paper'), playGame(stage, fourth, 'Rock')]);
    await stage.pass(MINUTE);
    expect(pairsDue(stage, players)).toEqual([]);
    await stage.ann.press('Resume');
    expect(pairsDue(stage, players)).toEqual([[first, third]]);
  });

  test('adds five minutes, once for a double tap', async () => {
    const stage = await stageWithBot();
    const { ann, bob, cat } = stage;
    await startTournament(ann, [bob, cat]);
    await playGame(stage, bob, 'Rock');
    await ann.press('Manage');
    const add = ann.aim('Add time');
    await add();
    await add(100);
    await stage.pass(6.9 * MINUTE);
    expect(textOf(bob.private)).toContain('You picked');
    await stage.pass(0.2 * MINUTE);
    expect(textOf(bob.private)).toContain('wins by forfeit');
  });

  test('warns a host who plays that removing a rival costs the title, and the ending says so', async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    await startTournament(ann, [ann, bob]);
    await ann.press('Manage');
    expect(await ann.press('Remove a player (organiser or managers)', ann.private, [bob.id])).toContain(
      "you can't be champion",
    );
    await ann.press('Confirm');
    expect(textOf(stage.card)).toContain('Ann came top, but removed a rival');
  });
});

test('a tournament leaves two messages and a record, which is exported and follows erasure', async () => {
  const stage = await stageWithBot();
  const host = stage.person('Zebulon');
  const players = stage.crowd(8, (index) => (index === 0 ? '=SUM(1)' : `Player ${index + 1}`));
  await host.run('rps-tournament', { first_to: 1, starts: '15m', title: 'Zebulon Cup', prize: '**Zebulon cake**' });
  for (const player of players) await player.press('Join');
  await stage.pass(6 * MINUTE);
  for (const player of players) await player.press('Check in');
  await stage.pass(10 * MINUTE);
  await playToTheEnd(stage, players);
  await stage.pass(MINUTE);
  expect(stage.public.map(textOf)).toEqual([
    expect.stringContaining('wins the tournament'),
    expect.stringContaining('Prize: \\*\\*Zebulon cake'),
  ]);

  const { ann } = stage;
  expect(await ann.run('rps-history', { show: 'tournaments', user: players[2].id })).toMatch(
    /Zebulon Cup\*\* · finished #3\n.*SUM.*\n.*8 players/,
  );
  expect(await ann.run('rps-history', { show: 'tournaments', user: ann.id })).toContain('No tournaments');
  await ann.run('rps-history', { show: 'tournaments' });
  expect(await ann.press(CHOOSE, ann.private, ['0'])).toContain('🥈 Player 2');
  expect(ann.private.files).toHaveLength(2);
  expect(resultsOf(ann)).toHaveLength(7);
  expect(resultsOf(ann).at(-1).winner).toBe("'=SUM(1)");
  expect((await exportOf(players[7])).places[0].tournaments).toMatchObject([{ title: 'Zebulon Cup', finishedIn: 5 }]);
  expect((await exportOf(host)).places[0].tournaments).toMatchObject([{ isHost: true, isEntered: false }]);
  for (const leaver of [host, players[0]]) await confirmed(leaver, 'rps-me delete');
  expect(await ann.press('Back')).toContain('a former player wins');
  expect(JSON.stringify(await rawRecords(stage.databaseUrl))).not.toMatch(/Zebulon|SUM/);
});

test('a weekly series that stops says why and how to start again, in its last message and in the settings', async () => {
  const stage = await stageWithBot();
  await stage.admin.run('rps-tournament', { starts: '2h', repeat: 'weekly' });
  for (const _wait of Array(6)) await stage.pass(3 * DAY);
  for (const text of [textOf(stage.card), await stage.admin.run('rps-admin settings')])
    expect(text).toMatch(/series has stopped: it had too few players 3 times.*repeat:weekly/);
});

test('giving up while ahead counts in a league as the heaviest defeat', async () => {
  const stage = await stageWithBot(undefined, { PICTURES: false });
  const { ann, bob } = stage;
  await startTournament(ann, [ann, bob], { format: 'round-robin', first_to: 3 });
  expect(textOf(stage.public[0])).toContain('The table is below');
  await Promise.all([playGame(stage, ann, 'Paper'), playGame(stage, bob, 'Rock')]);
  await forfeit(ann, ann.private);
  await stage.pass(3000);
  expect(textOf(bracketOf(stage))).toMatch(/Bob · 1 point \(\+3\)\n.*Ann · 0 points \(−3\)/);
});

test.each(
  matrix(
    Array.from({ length: 24 }, (_, seed) => seed),
    3,
  ),
)('with seed %i, the picture, its text form, the calls and the record agree with what was played', async (seed) => {
  const random = seededRandom(seed);
  const stage = await stageWithBot(undefined, { PICTURES: false });
  const format = ['single', 'double', 'round-robin'][seed % 3];
  const players = stage.crowd(2 + Math.floor(random() * (format === 'round-robin' ? 4 : 7)), (index) => `P${index}x`);
  await startTournament(stage.ann, players, { format });
  const [id] = await stage.app.store.list(tournamentKey.under(stage.place));
  const played = [];
  for (let pairs = pairsDue(stage, players); pairs.length > 0; pairs = pairsDue(stage, players)) {
    let hasNoShow = false;
    for (const [index, pair] of pairs.entries()) {
      const [winner, loser] = random() < 0.5 ? pair : pair.toReversed();
      const [won, lost] = [winner.user.name, loser.user.name];
      const how = oneOf(['plays', 'plays', 'plays', 'forfeits', 'leaves', 'stays away'], random);
      const by = how === 'plays' ? 'score' : 'forfeit';
      const [call] = callsOf(stage);
      played.push([won, lost, by, how === 'plays' ? 1 : 0].join());
      await playGame(stage, winner, 'Paper');
      if (how === 'plays') await playGame(stage, loser, 'Rock');
      else if (how === 'forfeits') await loser.press('Play', call).then(() => forfeit(loser, loser.private));
      else if (how === 'leaves') await loser.press('Leave').then(() => loser.press('Confirm'));
      hasNoShow ||= how === 'stays away';
      if (how === 'stays away' || index === pairs.length - 1) continue;

      await stage.pass(3000);
      const score = new RegExp(`${won}\\W* 1–0 ${lost}|${lost} 0–1 \\W*${won}`);
      expect(textOf(call)).toMatch(by === 'score' ? score : `${won} wins: ${lost} forfeited`);
      expect(textOf(bracketOf(stage))).toMatch(by === 'score' ? score : new RegExp(`\\*\\*${won}\\*\\*.*by forfeit`));
      const { tournament } = await stage.app.store.get(tournamentKey(stage.place, id));
      if (format === 'round-robin') {
        const { figures } = leaguePicture(english, tournament).rows.find(({ label }) => label.name === won);
        expect(textOf(bracketOf(stage))).toMatch(new RegExp(`${won} · ${figures[4]} point`));
        expect(
          textOf(bracketOf(stage))
            .split('\n')
            .findLast((line) => line.includes(won)),
        ).toContain(`(${figures[3]})`);
      } else {
        const boxes = knockoutPicture(english, tournament).bands.flatMap((band) => band.boxes);
        const drawn = boxes.map(({ lines }) => lines.map((line) => `${line.label.name} ${line.score}`).sort());
        expect(drawn).toContainEqual((by === 'score' ? [`${won} 1`, `${lost} 0`] : [`${won} W`, `${lost} F`]).sort());
      }
    }
    if (hasNoShow) await stage.pass(2 * MINUTE);
  }
  await stage.ann.run('rps-history', { show: 'tournaments' });
  await stage.ann.press(CHOOSE, stage.ann.private, ['0']);
  const recorded = resultsOf(stage.ann)
    .filter(({ decided_by }) => decided_by === 'score' || decided_by === 'forfeit')
    .map((game) =>
      [
        game.winner,
        game.winner === game.first ? game.second : game.first,
        game.decided_by,
        +game.first_score + +game.second_score,
      ].join(),
    );
  expect(recorded.sort()).toEqual(played.sort());
});
