import { mkdirSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { LANGUAGES, translatorFor, translators } from '../../src/discord/translator.js';
import { labelsOf } from '../support/actor.js';
import { matrix } from '../support/matrix.js';
import { emptyStage, exportOf, MINUTE, stageWithBot, textOf } from '../support/stage.js';
import { tour } from '../support/tour.js';

const [de, ja, ru] = ['de', 'ja', 'ru'].map(translatorFor);
const movesIn = (t) => ['rock', 'paper', 'scissors'].map((move) => t(`moves.${move}`));
/** A folder to write each language's screens to, for whoever checks a translation. */
const { SCREENS } = process.env;

// The local Discord refuses whatever is over a limit, and the stage fails the test for it.
test.each(SCREENS ? Object.entries(LANGUAGES) : matrix(Object.entries(LANGUAGES).toReversed()))(
  "in %s, the longest names keep within Discord's limits",
  async (language, { locales }) => {
    const stage = await stageWithBot();
    const screens = await tour(stage, locales.at(-1), SCREENS ? (index) => `Kim ${index}` : undefined);
    expect(screens.length).toBeGreaterThan(150);
    expect(stage.requests.filter(({ status }) => status === 400)).toEqual([]);
    if (language !== 'en') expect(screens.join('\n')).not.toMatch(/\b(the|you|your|wins|picked)\b/i);
    if (!SCREENS) return;
    mkdirSync(SCREENS, { recursive: true });
    writeFileSync(`${SCREENS}/${language}.txt`, screens.join('\n\n--------\n'));
  },
  180_000,
);

describe('a message', () => {
  test("is in its reader's language if private, and the server's if public, whoever redraws it", async () => {
    const stage = await stageWithBot();
    const { ann, bob } = stage;
    [ann.user.locale, bob.user.locale, stage.guild.locale] = ['de', 'ja', 'ru'];
    await ann.run('rps', { opponent: bob.id, first_to: 2 });
    const { card } = stage;
    await bob.press(ru('buttons.accept'));
    await ann.press(de('moves.paper'));
    await bob.press(ja('moves.rock'));
    await stage.restart();
    await stage.pass(MINUTE / 2);
    expect(labelsOf(ann.private)).toEqual(expect.arrayContaining(movesIn(de)));
    expect(labelsOf(bob.private)).toEqual(expect.arrayContaining(movesIn(ja)));
    expect(textOf(ann.private)).toContain(de('moves.paper'));
    expect(labelsOf(card)).toContain(ru('buttons.pick'));
    for (let step = 0; step < 10; step++) await stage.pass(MINUTE);
    for (const message of stage.public) expect(textOf(message)).toMatch(/\p{sc=Cyrillic}/u);
  });

  test("follows the server's setting over Discord's, and a card that is up keeps its language", async () => {
    const stage = await stageWithBot();
    const { ann, bob, admin } = stage;
    stage.guild.locale = 'ru';
    await admin.run('rps-admin settings', { language: 'de' });
    await ann.run('rps', { opponent: bob.id });
    const { card } = stage;
    await admin.run('rps-admin settings', { language: 'ja' });
    await bob.press(de('buttons.accept'));
    expect(labelsOf(card)).toContain(de('buttons.pick'));
    expect(labelsOf(bob.private)).toContain('Rock');
    await stage.cat.run('rps-party');
    expect(labelsOf(stage.card)).toContain(ja('buttons.join'));
  });

  test("is in the opener's language in a DM", async () => {
    const stage = await stageWithBot();
    const dm = stage.discord.world.addChannel('dm');
    const [ann, bob] = [stage.ann.in(dm), stage.bob.in(dm)];
    [ann.user.locale, bob.user.locale] = ['de', 'ja'];
    await ann.run('rps', { opponent: bob.id });
    const { card } = stage;
    await bob.press(de('buttons.accept'));
    expect(labelsOf(card)).toContain(de('buttons.pick'));
  });

  test('is in English for a locale that we do not have, and in Spanish for both of its locales', async () => {
    const stage = await stageWithBot();
    const people = stage.crowd(3);
    for (const [index, locale] of ['th', 'es-ES', 'es-419'].entries()) {
      people[index].user.locale = locale;
      await people[index].run('rps');
    }
    expect(people.map((person) => labelsOf(person.private)[0])).toEqual(['Rock', 'Piedra', 'Piedra']);
  });
});

test("/rps-me language overrides Discord's, is exported, and is erased", async () => {
  const stage = await stageWithBot();
  const { ann } = stage;
  await ann.run('rps-me language', { language: 'de' });
  await ann.run('rps');
  expect(labelsOf(ann.private)).toEqual(expect.arrayContaining(movesIn(de)));
  expect(JSON.stringify(await exportOf(ann))).toContain('"language":"de"');
  await ann.run('rps-me delete');
  await ann.press(de('buttons.confirm'));
  await ann.run('rps');
  expect(labelsOf(ann.private)).toContain('Rock');
});

test('a language is loaded when someone needs it, and not to register the commands', async () => {
  translators.delete('ko');
  const stage = await stageWithBot();
  expect(translators.has('ko')).toBe(false);
  stage.ann.user.locale = 'ko';
  await stage.ann.run('rps-help');
  expect(translators.has('ko')).toBe(true);
});

test('descriptions and choices are translated, names are not, and a changed translation is registered', async () => {
  const stage = await emptyStage();
  const overwrites = () => stage.requests.filter(({ method }) => method === 'PUT').length;
  const rps = () => stage.discord.world.commands.find(({ name }) => name === 'rps');
  const choice = () => rps().options.find(({ name }) => name === 'pace').choices[0];
  await stage.startBot();
  await stage.restart();
  expect(overwrites()).toBe(1);
  expect(Object.keys(rps().description_localizations)).toHaveLength(11);
  expect([rps(), ...rps().options].flatMap(({ name_localizations }) => name_localizations ?? [])).toEqual([]);
  const boards = stage.discord.world.commands.find(({ name }) => name === 'rps-leaderboard').options[0].choices;
  expect(boards.find(({ value }) => value === 'daily').name_localizations.de).toBe(
    `daily · ${de('commands.choices.daily')}`,
  );
  const { ru: before } = choice().name_localizations;
  choice().name_localizations.ru = 'раньше';
  await stage.restart();
  expect(overwrites()).toBe(2);
expect(choice().name_localizations.ru).toEqual(before);
});
