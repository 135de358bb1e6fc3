import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launch } from '../support/program.js';
import { launchBrowser } from './show.js';

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

/** As many messages as the page shows at most. */
const LONG_CHANNEL = 150;

/** Every test also checks that the page raises no error and asks for nothing from elsewhere. */
async function openPlayground(viewport = { width: 1200, height: 900 }) {
  const [url] = await launch(['playground'], { env: { PLAYGROUND_PORT: '0' } }).printed(/http:\/\/127\.0\.0\.1:\d+/);
  const page = await browser.newPage({ viewport });
  const problems = [];
  page.setDefaultTimeout(15_000);
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('request', (request) => request.url().startsWith(url) || problems.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  const [left, right] = [0, 1].map((index) => page.locator('.pane').nth(index));
  await left.getByText('Things to try').waitFor();
  return { page, left, right };
}

async function press(pane, name) {
  // A press that follows the last too closely is a double tap.
  await setTimeout(600);
  await pane.getByRole('button', { name, exact: true }).last().click();
}
const see = (pane, text) => pane.getByText(text).last().waitFor();
const become = (pane, label) => pane.getByLabel('Seen by').selectOption({ label });

async function type(pane, line) {
  await pane.getByLabel('Message as').fill(line);
  await press(pane, 'Send');
}

async function addPerson(page, name) {
  await page.getByLabel('Name of a new person').fill(name);
  await press(page, 'Add');
  await page.getByRole('region', { name: `${name}'s view` }).waitFor();
}

test('a suggested duel shows each pick to its owner alone', async () => {
  const { left, right } = await openPlayground();
  await left.getByRole('button', { name: '/rps opponent:@Bob Challenge' }).click();
  await see(right, /Ann challenges @Bob/);
  await see(right, /Expires in (9|10) minutes/);
  await press(right, 'Accept');
  await press(left, 'Paper');
  await see(left, 'You picked 📄 Paper');
  await see(right, 'Waiting for Bob');
  expect(await right.innerText()).not.toContain('You picked');
  await press(right, 'Rock');
  await see(right, 'Paper wraps Rock');
  expect(await right.getByText('Only you can see this').count()).toBe(1);
});

test('commands, options, choices and autocomplete work by keyboard alone', async () => {
  const { page, left } = await openPlayground();
  const { keyboard } = page;
  const input = left.getByLabel('Message as');
  const complete = async (text, option) => {
    await keyboard.type(text);
    await left.getByRole('option', { name: option, selected: true }).waitFor();
    await keyboard.press('Enter');
  };
  await input.focus();
  await keyboard.type('/');
  await left.getByRole('option', { name: '/rps-me export' }).waitFor();
  await keyboard.type('rps ');
  await complete('a', 'ai:');
  await complete('ea', 'easy');
  await complete('ru', 'rules:');
  await complete('liz', 'lizard-spock');
  expect(await input.inputValue()).toBe('/rps ai:easy rules:lizard-spock ');
  await keyboard.press('Enter');
  await see(left, 'Round 1');
  for (const _control of ['Dismiss', 'Rules', 'Forfeit', 'Proof', 'Spock']) await keyboard.press('Shift+Tab');
  await keyboard.press('Enter');
  await see(left, 'Round 2');
  expect(await page.evaluate('document.activeElement.textContent')).toContain('Spock');
});

test('an admin gets modals, and pictures, selects and files are drawn', async () => {
  const { page, left } = await openPlayground();
  await type(left, '/rps-admin add-rules');
  await see(left, 'tick Admin above');
  await left.getByLabel('Admin').check();
  await expect
    .poll(
      async () => type(left, '/rps-admin add-rules').then(() => page.getByRole('dialog').waitFor({ timeout: 2000 })),
      { timeout: 15_000 },
    )
    .toBeUndefined();
  await page.getByRole('dialog').getByLabel('Name').fill('Ladder');
  await page
    .getByRole('dialog')
    .getByLabel(/^Rules/)
    .fill('A beats B, C\nB beats C\nC beats nothing');
  await press(page, 'Submit');
  await see(left, 'Never worth playing: B and C');

  await type(left, '/rps');
  await press(left, 'Forfeit');
  await press(left, 'Confirm');
  await see(left, 'wins by forfeit');
  await type(left, '/rps-stats');
  await expect
    .poll(() => left.getByAltText('Player card for Ann').evaluate((image) => image.naturalWidth), { timeout: 15_000 })
    .toBe(900);
  await type(left, '/rps-history');
  await left.getByText('See the rounds of a match').click();
  await left.getByRole('button', { name: 'Lost by forfeit' }).click();
  await see(left, 'No rounds were played');
  await type(left, '/rps-me export');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    left.getByRole('link', { name: 'rps-export.json' }).click(),
  ]);
  expect(download.suggestedFilename()).toBe('rps-export.json');
});

test('dismissing a message in a long channel keeps the order, and a reload keeps "Seen by"', async () => {
  const { page, left } = await openPlayground();
  await become(left, 'Bob');
  for (let line = 1; line <= LONG_CHANNEL; line++) await type(left, `Line ${line}`);
  await type(left, '/rps');
  await see(left, 'Round 1');
  await press(left, 'Dismiss message');
  await left.getByText('Round 1').waitFor({ state: 'detached' });
  const shown = (await left.getByText(/^Line \d+$/).allTextContents()).map((line) => Number(line.slice(5)));
  expect(shown.at(-1)).toEqual(LONG_CHANNEL);
  expect(shown).toEqual(shown.toSorted((a, b) => a - b));

  await page.reload();
  await see(left, `Line ${LONG_CHANNEL}`);
  expect(await left.getByLabel('Seen by').locator('option:checked').textContent()).toBe('Bob');
}, 180_000);

test("users' text stays text", async () => {
  const { page, left, right } = await openPlayground();
  const name = '<img src=x onerror=alert(1)>**';
  await addPerson(page, name);
  await type(right, '/rps-party title:<script>alert(1)</script> [a](b) &amp;');
  await type(right, '<img src=x> [link](javascript:alert(1))');
  await see(left, '<script>alert(1)</script> [a](b) &amp;');
  await see(left, `${name} can start`);
  await see(left, '<img src=x> [link]');
  expect(await page.locator('main :is(img, script, a)').count()).toBe(0);
});

test('on a phone, one person at a time plays a party and a tournament', async () => {
  const { page, left, right } = await openPlayground({ width: 375, height: 700 });
  const as = async (name, ...labels) => {
    await become(left, name);
    for (const label of labels) await press(left, label);
  };
  await addPerson(page, 'Cat');
  await type(left, '/rps-party');
  for (const name of ['Ann', 'Bob']) await as(name, 'Join');
  await see(left, '3/25');
  await as('Cat', 'Start', 'Paper');
  for (const name of ['Ann', 'Bob']) await as(name, 'Rock');
  await see(left, 'Cat wins: last one standing');

  await type(left, '/rps-tournament first_to:1');
  for (const name of ['Ann', 'Bob']) await as(name, 'Join');
  await see(left, '2/128');
  await as('Bob', 'Start');
  await see(left, 'Press Play and pick');
  await as('Bob', 'Play', 'Rock');
  await as('Ann', 'Play', 'Paper');
  await left
    .getByAltText(/Ann wins the tournament/)
    .last()
    .waitFor();
  expect(await right.isVisible()).toBe(false);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
});

test('on a phone, a crowd plays a royale to its end, which is all that stays', async () => {
  const { page, left } = await openPlayground({ width: 375, height: 700 });
  await type(left, '/rps-royale hearts:1 seconds:10');
  await see(left, 'Nobody has picked yet');
  await page.getByText('Crowd', { exact: true }).click();
  await page.getByLabel('People', { exact: true }).fill('10');
  await press(page, 'Bring them in');
  await see(left, '10 have picked');
  await press(left, 'Start');
  await left.getByRole('button', { name: 'New royale' }).waitFor({ timeout: 220_000 });
  await see(left, '10 players');
  await left.getByRole('button', { name: 'Rock' }).waitFor({ state: 'detached' });
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(375);
}, 260_000);

test('on a 320 × 568 screen the score, last round and buttons show together, and the buttons stay put', async () => {
  const { page, left } = await openPlayground({ width: 320, height: 568 });
  await type(left, '/rps ai:Master first_to:20');
  const places = new Set();
  for (let round = 1; round <= 8; round++) {
    await see(left, `Round ${round}:`);
    const [screen, score, rock, forfeit] = await Promise.all(
      [
        left.locator('.scroller'),
        left.getByText(/^You \d+–\d+/),
        ...['Rock', 'Forfeit'].map((name) => left.getByRole('button', { name })),
      ].map((part) => part.boundingBox()),
    );
    expect(score.y >= screen.y).toBe(true);
    expect(forfeit.y + forfeit.height <= screen.y + screen.height).toBe(true);
    places.add(`${rock.x} ${Math.round(rock.y)}`);
    await press(left, 'Rock');
  }
  expect(places.size).toBe(1);
  expect(await page.title()).toBe('Rock Paper Scissors');
});

test('a refused choice lists the others, a command in a message can be tapped, and the ideas stay in reach', async () => {
  const { left } = await openPlayground();
  await type(left, '/rps ai:hard');
  await see(left, 'ai must be one of mix, easy, master');
  await type(left, '/rps-help');
  await press(left, '/rps');
  expect(await left.getByLabel('Message as').inputValue()).toBe('/rps ');
  await left.getByText('Things to try').click();
  await left.getByRole('button', { name: '/rps-party Everyone' }).click();
  await see(left, '1/25');
});

test('Skip moves the clock for the bot, its tokens and the countdowns', async () => {
  const { page, left, right } = await openPlayground();
  const skip = async (step) => {
    await page.getByText('Skip', { exact: true }).click();
    await press(page, step);
  };
  await type(left, '/rps opponent:@Bob pace:slow');
  await see(right, 'in 2 days');
  await skip('1 day');
  await see(right, /Expires in (1 day|24 hours)/);
  await press(right, 'Accept');
  await press(right, 'Rock');
  await see(left, "it's your pick");
  await skip('1 week');
  await see(left, 'Bob wins by forfeit');
});

test('an admin links a role, is told what the bot lacks, and sees the role given once it has that', async () => {
  const { page, left, right } = await openPlayground();
  await left.getByLabel('Admin').check();
  await left.getByText('@Admin').waitFor();
  await type(left, '/rps-admin roles tier:season-champion role:@Champion');
  await see(left, 'I need the Manage Roles permission');
  await type(left, '/rps-admin settings seasons:monthly channel:#general');
  await see(left, 'Announcements #general');
  await type(left, '/rps opponent:@Bob first_to:1');
  await press(right, 'Accept');
  await press(left, 'Rock');
  await press(right, 'Paper');
  await page.getByText('Server', { exact: true }).click();
  await page.getByLabel('It has Manage Roles').check();
  await type(left, '/rps-admin new-season');
  await press(left, 'Confirm');
  await see(right, 'Season 1 is over');
  await right.locator('> header').getByText('@Champion').waitFor();
});

test('each person chooses a language', async () => {
  const { left, right } = await openPlayground();
  await left.getByLabel('Language').selectOption({ label: 'Deutsch' });
  for (const pane of [left, right]) await type(pane, '/rps');
  await left.getByRole('button', { name: 'Schere' }).waitFor();
  await right.getByRole('button', { name: 'Scissors' }).waitFor();
});

test('the bot can be added to a second server, and an erasure in a DM reaches it', async () => {
  const { page, left } = await openPlayground();
  const goTo = (label) => page.getByLabel('Place').selectOption({ label });
  await goTo('Second server');
  await page.getByText('Server', { exact: true }).click();
  await page.getByLabel('The bot is in it').check();
  await page.getByText('Server', { exact: true }).click();
  await see(left, 'Thanks for having me');
  await left.getByLabel('Admin').check();
  for (const name of ['Set up', 'Confirm']) await press(left, name);
  await see(left, 'Kept current');
  await type(left, '/rps');
  await see(left, 'Round 1');
  await goTo('A DM');
  await left.getByText('Round 1').waitFor({ state: 'detached' });
  await type(left, '/rps-me delete');
  await press(left, 'Confirm');
  await see(left, 'Your data is erased');
  await goTo('Second server');
  await see(left, 'Thanks for having me');
  await type(left, '/rps-me matches');
  await see(left, 'no unfinished matches');
});
