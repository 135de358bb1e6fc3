import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './databases.js';
import { runProgram } from './program.js';

/** Runs a command line in a folder with these files. A number stands for a file of that size. */
export function run(line: string, { input = '', files = {}, cwd = tempFolder(), env = {} } = {}) {
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(cwd, name), typeof content === 'number' ? '' : content);
    if (typeof content === 'number') truncateSync(join(cwd, name), content);
  }
  return runProgram(line.split(' '), { input, cwd, env });
}

export const json = async (line, options?) => JSON.parse((await run(`${line} --json`, options)).stdout);
