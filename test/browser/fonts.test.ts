import { describe, expect, test, vi } from 'vitest';
import { runProgram } from '../support/program.js';
import { beat, stageWithBot, textOf } from '../support/stage.js';

/** The card of a player with this name, whose username is the same whatever the name. */
async function cardOf(name: string, locale = 'en-GB') {
  const stage = await stageWithBot();
  stage.guild.locale = 'en-GB';
  const player = stage.person(name, { username: 'yamada' });
  await beat(player, stage.bob);
  stage.guild.locale = locale;
  await player.run('rps-stats');
  return { text: textOf(stage.card), picture: stage.card.files[0]?.data.toString('base64') };
}
const doctor = async (env = {}) => (await runProgram(['doctor'], { env })).stdout;

describe('with Noto Sans CJK', () => {
  test('names are drawn in their own script', async () => {
    // As boxes, names of one length would give one picture.
    const pictures = [];
    for (const name of ['yamada', '山田太郎', '佐藤花子', 'さくらこ', '김민준아'])
      pictures.push((await cardOf(name)).picture);
    expect(new Set(pictures.filter(Boolean)).size).toBe(5);
  });

  test.each(['ja', 'ko', 'zh-CN'])('a card in %s is a picture', async (locale) => {
    expect((await cardOf('Ann', locale)).picture).toBeDefined();
  });

  test('doctor is content', async () => {
    expect(await doctor()).toContain('fonts for pictures in every language');
  });
});

describe('with no fonts on the system', () => {
  const NONE = { DISABLE_SYSTEM_FONTS_LOAD: '1' };

  test('a name is drawn as its username, and a card in Japanese is text', async ({ onTestFinished }) => {
    vi.stubEnv('DISABLE_SYSTEM_FONTS_LOAD', '1');
    onTestFinished(() => void vi.unstubAllEnvs());
    const [named, plain] = [await cardOf('山田太郎'), await cardOf('yamada')];
    expect(plain.picture !== undefined).toBe(true);
    expect(named.picture === plain.picture).toBe(true);
    expect((await cardOf('Ann', 'ru')).picture).toBeDefined();
    expect(await cardOf('Ann', 'ja')).toEqual({ text: expect.stringMatching(/\p{sc=Han}/u), picture: undefined });
  });

  test('doctor says what to install', async () => {
    expect(await doctor(NONE)).toMatch(/Japanese, Korean or Chinese.*fonts-noto-cjk/);
  });
});
