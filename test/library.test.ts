import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import * as library from '../src/index.js';
import { tempFolder } from './support/databases.js';

const { createOpponent, judge, parseRuleset, rulesets } = library;

test('exports four names', () => {
  expect(Object.keys(library).sort()).toEqual(['createOpponent', 'judge', 'parseRuleset', 'rulesets']);
});

test('names the cause of bad input', () => {
  expect(() => judge(rulesets.classic, 'rock', 'spock')).toThrow('Unknown move "spock"');
  expect(() => judge(rulesets.classic, 'spock', 'spock')).toThrow('Unknown move "spock"');
  expect(() => parseRuleset('A beats B\nB beats A\nC beats C')).toThrow(
    /beat itself[\s\S]*beat each other[\s\S]*undecided/,
  );
  expect(() => judge('classic', 'rock', 'rock')).toThrow('such as rulesets.classic');
  expect(() => createOpponent('mix', { rules: 'classic' })).toThrow('such as rulesets.classic');
  expect(() => createOpponent('toString')).toThrow('Unknown opponent "toString"');
  expect(() => createOpponent('master').observe('rock', 'spock')).toThrow('Unknown move "spock"');
});

test('the built package works by name, and loads neither discord.js nor SQLite', () => {
  const script = `
    import { createRequire } from 'node:module';
    import { createOpponent, judge, rulesets } from 'rps-bot';
    const loaded = Object.keys(createRequire(import.meta.url).cache).filter((path) => /discord|sqlite/.test(path));
    console.log(JSON.stringify([judge(rulesets.classic, 'rock', 'scissors'), createOpponent('master').choose(), loaded]));`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script]);
  expect(JSON.parse(`${output}`)).toEqual(['win', expect.stringMatching(/^(rock|paper|scissors)$/), []]);
});

test('its types check a strategy in either form', () => {
  const cwd = tempFolder();
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(resolve('.'), join(cwd, 'node_modules/rps-bot'));
  writeFileSync(
    join(cwd, 'mine.mts'),
    `import type { NextMove, Strategy } from 'rps-bot';
    export const short: NextMove = (theirs, _own, { rules }) => theirs.at(-1) ?? rules.moves[0].id;
    export const long: Strategy = ({ rules }) => ({ choose: () => rules.moves[0].id, observe() {} });
    export const wrong: NextMove = (theirs) => theirs.length;`,
  );
  const options = ['--noEmit', '--strict', '--module', 'nodenext', 'mine.mts'];
  const { stdout } = spawnSync(resolve('node_modules/.bin/tsc'), options, { cwd, encoding: 'utf8' });
  expect(stdout.match(/^\S+\(\d+/gm)).toEqual(['mine.mts(4']);
});
