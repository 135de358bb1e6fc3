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
  expect([await status('/act', {}, '{'), await status('/../../package.json')]).toEqual([400, 404]);
  expect(['real.sqlite', 'data/playground.sqlite'].map((file) => existsSync(join(cwd, file)))).toEqual([false, true]);
});
