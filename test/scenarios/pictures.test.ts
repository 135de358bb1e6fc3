import { expect, test } from 'vitest';
import { beat, emptyStage, textOf } from '../support/stage.js';
import { bracketOf, startTournament } from '../support/tournaments.js';

async function expectTextForms(stage) {
  const { ann, bob } = stage;
  await beat(ann, bob);
  expect(await ann.run('rps-stats')).toContain('1 won');
  expect(await ann.run('rps-watch', { first: 'easy', second: 'mix' })).toContain('100 rounds');
  await startTournament(ann, [ann, bob]);
  expect(textOf(bracketOf(stage))).toContain('Ann vs Bob');
  expect(stage.public.flatMap(({ files }) => files)).toEqual([]);
}

test('with PICTURES=off everything is text', async () => {
  const stage = await emptyStage();
  await stage.startBot({ PICTURES: false });
  await expectTextForms(stage);
  expect(stage.requests.flatMap(({ uploads }) => uploads)).toEqual([]);
});

test.each([
  [400, 50035],
  [403, 50013],
  [413, 40005],
  [400, 20009],
])('a picture that is refused with HTTP %i, code %i, is sent as text', async (status, code) => {
  const stage = await emptyStage();
  await stage.startBot();
  stage.fault = ({ uploads }, proceed) => (uploads.length > 0 ? { status, body: { code, message: 'No' } } : proceed());
  await expectTextForms(stage);
  expect(stage.requests.filter((request) => request.code === code)).toHaveLength(3);
});
