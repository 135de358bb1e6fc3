/** `npm run pictures` plays in the playground, and saves the pictures in the README and the docs. */

import { mkdirSync, writeFileSync } from 'node:fs';
import { createCanvas, GifEncoder, loadImage } from '@napi-rs/canvas';
import { range } from '../../src/game/lists.js';
import { seededRandom } from '../../src/game/random.js';
import { startShow } from './show.js';

const FOLDER = 'docs/pictures';
const SCREENS = { width: 780, height: 700 };

const show = await startShow(SCREENS);
const { page, world } = show;
const players = ['Ann', 'Bob', 'Cat', 'Dee', 'Eli', 'Fay', 'Gus', 'Hal'].map(show.person);
const [ann, bob] = players;
mkdirSync(FOLDER, { recursive: true });

async function playRound(winner, loser) {
  await winner.press('Paper', winner.private);
  await loser.press('Rock', loser.private);
}

async function save(name: string, message, part = '.container') {
  for (const other of [...world.messages.values()]) if (other !== message) world.remove(other);
  await show.drawn();
  await page
    .locator(`.pane article ${part}`)
    .first()
    .screenshot({ path: `${FOLDER}/${name}.png` });
}

async function filmDuel() {
  const gif = new GifEncoder(SCREENS.width, SCREENS.height, { quality: 5 });
  const canvas = createCanvas(SCREENS.width, SCREENS.height).getContext('2d');
  const frame = async (delay: number) => {
    await show.drawn();
    canvas.drawImage(await loadImage(await page.screenshot()), 0, 0);
    gif.addFrame(
      new Uint8Array(canvas.getImageData(0, 0, SCREENS.width, SCREENS.height).data.buffer),
      SCREENS.width,
      SCREENS.height,
      { delay },
    );
  };
  await ann.run('rps', { opponent: bob.id });
  await frame(1800);
  await bob.press('Accept');
  for (const [first, second] of [
    ['Rock', 'Paper'],
    ['Scissors', 'Paper'],
    ['Paper', 'Rock'],
  ]) {
    await ann.press(first);
    await frame(1200);
    await bob.press(second);
    await frame(first === 'Paper' ? 4500 : 2000);
  }
  writeFileSync(`${FOLDER}/duel.gif`, gif.finish());
}

async function playSeason() {
  const random = seededRandom(3);
  for (let duel = 0; duel < 48; duel++) {
    const pair = [players[duel % 8], players[(duel + 1 + Math.floor(random() * 7)) % 8]];
    const [winner, loser] = random() < (pair[0] === ann ? 0.9 : pair[1] === ann ? 0.2 : 0.5) ? pair : pair.reverse();
    show.clear();
    await show.pass(3_600_000);
    await winner.run('rps', { opponent: loser.id, first_to: 1 });
    await loser.press('Accept');
    await playRound(winner, loser);
  }
}

async function startTournament() {
  await ann.run('rps-tournament', { first_to: 1, title: 'Friday Cup' });
  for (const player of players) await player.press('Join');
  await ann.press('Start');
  const call = ann.visible.findLast(({ pings }) => pings.length > 0);
  for (const [, ...ids] of [...call.content.matchAll(/<@(\d+)> vs <@(\d+)>/g)].slice(0, 3)) {
    const pair = ids.map((id) => players.find((player) => player.id === id));
    for (const player of pair) await player.press('Play', call);
    await playRound(...pair);
  }
  await show.pass(3000);
  return ann.visible.findLast(({ files }) => files.length > 0);
}

/** Gives the message of a royale's fourth round, with most of its picks made. */
async function playRoyale() {
  const random = seededRandom(5);
  const crowd = range(0, 250).map((index) => players[index] ?? show.person(`Player ${index}`));
  const round = () => ann.visible.findLast(({ onlyFor }) => !onlyFor);
  const pick = (pickers) => {
    const message = round();
    const moves = ['Rock', 'Rock', 'Rock', 'Paper', 'Paper', 'Scissors', 'Scissors'];
    return Promise.all(pickers.map((player) => player.press(moves[Math.floor(random() * moves.length)], message)));
  };
  show.clear();
  await ann.run('rps-royale', { title: 'Game night' });
  await pick(crowd);
  await ann.press('Start');
  await pick(crowd);
  await pick(crowd);
  await pick(crowd.slice(0, 140));
  await show.pass(4000);
  return round();
}

async function startPuzzle() {
  show.clear();
  await ann.run('rps-daily');
  for (const move of ['Rock', 'Rock', 'Paper', 'Scissors', 'Paper', 'Paper', 'Rock']) await ann.press(move);
  return ann.private;
}

await filmDuel();
await playSeason();
await page.setViewportSize({ width: 390, height: 900 });
await ann.run('rps-leaderboard');
await save('board', ann.visible.at(-1));
await ann.run('rps-stats');
await save('card', ann.visible.at(-1), 'img');
await save('bracket', await startTournament(), 'img');
await save('royale', await playRoyale());
await save('puzzle', await startPuzzle());
await show.close();
