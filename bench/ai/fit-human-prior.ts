/** `npm run fit -- GAMES.jsonl` refits the numbers that `master` starts from. */

import { writeFileSync } from 'node:fs';
import { examplesOf, fit } from './fit.js';
import { readRecordedGames } from './recorded-games.js';

const [path] = process.argv.slice(2);
if (!path) {
  console.error('Name the file of recorded games: npm run fit -- GAMES.jsonl');
  process.exit(1);
}
const examples = readRecordedGames(path).flatMap(examplesOf);
writeFileSync(new URL('../../src/ai/master/human-prior.json', import.meta.url), `${JSON.stringify(fit(examples))}\n`);
console.log(`Fitted to ${examples.length} rounds. Run "npm run format" before committing.`);
