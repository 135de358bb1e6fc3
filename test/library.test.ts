import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import * as library from '../src/index.js';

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
