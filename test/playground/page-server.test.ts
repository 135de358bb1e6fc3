import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../support/databases.js';
import { launch } from '../support/program.js';

test('the playground answers only its own page, and keeps to a store of its own', async () => {
  const cwd = tempFolder();
  const env = { PLAYGROUND_PORT: '0', DATABASE_URL: 'sqlite://real.sqlite', DISCORD_TOKEN: 'unused' };
  const [url] = await launch(['playground'], { env, cwd }).printed(/http:\/\/127\.0\.0\.1:\d+/);
  const status = (path, headers = {}, body?: string) =>
    new Promise((resolve) =>
      request(url, { path, headers, method: body ? 'POST' : 'GET' }, (response) =>
        resolve(response.destroy().statusCode),
      ).end(body),
    );
  const action = JSON.stringify({ kind: 'add-person', name: 'Eve' });

  expect(await status('/act', { Origin: url }, action)).toBe(200);
  expect(await status('/act', { Origin: 'https://elsewhere.example' }, action)).toBe(403);
  expect(await status('/act', { Origin: 'null' }, action)).toBe(403);
  expect(await status('/events', { 'Sec-Fetch-Site': 'cross-site' })).toBe(403);
  expect(await status('/', { Host: 'elsewhere.example' })).toBe(403);
  expect(await status('/act', {}, '{')).toBe(400);
  expect(await status('/../../package.json')).toBe(404);
  expect(['real.sqlite', 'data/playground.sqlite'].map((file) => existsSync(join(cwd, file)))).toEqual([false, true]);
});

test('its people, messages and tokens outlast a restart, so that matches can go on', async () => {
  const options = { env: { PLAYGROUND_PORT: '0' }, cwd: tempFolder() };
  const start = async () => {
    const program = launch(['playground'], options);
    const [url] = await program.printed(/http:\/\/127\.0\.0\.1:\d+/);
    const act = async (action) => (await fetch(`${url}/act`, { method: 'POST', body: JSON.stringify(action) })).json();
    const state = async () => {
      let text = '';
      for await (const chunk of (await fetch(`${url}/events`)).body.pipeThrough(new TextDecoderStream())) {
        text += chunk;
        if (text.includes('\n')) break;
      }
      return JSON.parse(text.slice('data:'.length, text.indexOf('\n')));
    };
    return { program, act, state };
  };
  const first = await start();
  await first.act({ kind: 'add-person', name: 'Cat' });
  const userId = (await first.state()).people.at(-1).id;
  await first.act({ kind: 'command', userId, path: 'rps', values: {} });
  const [, ann, bob] = (await first.state()).people.map(({ id }) => id);
  const press = async ({ act, state }, who, pattern) => {
    const find = async () =>
      (await state()).messages.findLast(
        ({ onlyFor = who, components }) => onlyFor === who && pattern.test(JSON.stringify(components)),
      );
    await expect.poll(find).toBeDefined();
    const { id, components } = await find();
    await act({ kind: 'press', userId: who, messageId: id, customId: pattern.exec(JSON.stringify(components))[0] });
  };
  await first.act({ kind: 'command', userId: ann, path: 'rps', values: { opponent: bob } });
  await press(first, bob, /accept:\d+/);
  await press(first, ann, /move:\d+:0:0/);
  await first.program.end('SIGTERM');

  const second = await start();
  const [{ id: messageId, components }] = (await second.state()).messages;
  const [customId] = /solo-move[\d:]+/.exec(JSON.stringify(components));
  expect(await second.act({ kind: 'press', userId, messageId, customId })).toEqual({});
  expect(JSON.stringify((await second.state()).messages)).toMatch(/You \d–\d 🎭 Jester.*Round 2/);
  await press(second, bob, /move:\d+:0:0/);
  const annsPicker = async () =>
    JSON.stringify((await second.state()).messages.findLast(({ onlyFor }) => onlyFor === ann));
  await expect.poll(annsPicker).toContain('Round 2');
});
