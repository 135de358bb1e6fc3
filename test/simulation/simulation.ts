/** Many games at once on the real bot, with careless players and a Discord that fails. Time moves in steps. */

import { setImmediate } from 'node:timers/promises';
import { seededRandom } from '../../src/game/random.js';
import { flatten } from '../../src/playground/fake-discord/component-schemas.js';
import { DAY, isPost, MINUTE, type Stage, textOf } from '../support/stage.js';

const HOUR = 60 * MINUTE;
const FAULTS = ['closed', 'no-route', 'unavailable', 'cloudflare', 'dead-tokens', 'lost-answers', 'too-late'];
const PICK_SECONDS = [15, 60, 120];

export const LIVE = {
  duel: { players: 2, command: 'rps' },
  party: { players: 4, command: 'rps-party' },
  'party to lose': { players: 3, command: 'rps-party', options: { find: 'loser' } },
  tournament: { players: 4, command: 'rps-tournament', isTournament: true },
  'scheduled tournament': { players: 4, command: 'rps-tournament', options: { starts: '15m' }, isTournament: true },
  bot: { players: 1, command: 'rps', options: { ai: 'easy' }, isPrivate: true, turnMs: 10 * MINUTE },
  rung: { players: 1, command: 'rps-ladder', isPrivate: true, turnMs: 10 * MINUTE },
};
export const SLOW = {
  'slow duel': { players: 2, command: 'rps', options: { pace: 'slow' }, isSlow: true, turnMs: DAY },
  'slow tournament': {
    players: 4,
    command: 'rps-tournament',
    options: { pace: 'slow' },
    isTournament: true,
    isSlow: true,
    turnMs: DAY,
  },
  puzzle: { players: 1, command: 'rps-daily', isPrivate: true, isSlow: true, turnMs: DAY },
};

export class Simulation {
  readonly games = [];
  readonly downtimes = [];
  readonly matchIds = new Set();
  private readonly random;
  private readonly byChannel = new Map();
  private readonly byToken = new Map();
  private readonly unanswered = new Set();
  private agenda = [];
  private lastSeenAt = 0;
  private isFaulty = true;

  constructor(
    private readonly stage: Stage,
    seed: number,
  ) {
    this.random = seededRandom(seed);
    Object.assign(stage, { expectsErrors: true, fault: (request, proceed) => this.serve(request, proceed) });
    stage.discord.world.on('change', (message) => message && this.see(message));
  }

  private get now() {
    return this.stage.clock.now();
  }

  async run(kinds, count: number) {
    const isSlow = kinds === SLOW;
    const span = isSlow ? 3 * DAY : 20 * MINUTE;
    const names = Object.keys(kinds);
    for (let index = 0; index < count; index++) {
      const kind = this.random() < 0.4 ? names[0] : this.oneOf(names);
      await this.addGame(kind, kinds[kind], span);
    }
    const restarts = [1, 2].map(() => this.now + this.random() * span).sort();
    const endAt = this.now + 30 * DAY;
    while (this.now < endAt && (this.agenda.length > 0 || this.now < this.lastSeenAt + 3 * DAY)) {
      if (this.now > restarts[0] && restarts.shift()) await this.restart(Math.round(this.random() ** 3 * span));
      const quietMs = this.now - this.lastSeenAt;
      const longest = isSlow ? (quietMs < 6 * MINUTE ? 4 * MINUTE : 2 * HOUR) : Math.max(4000, Math.round(quietMs / 8));
      const next = Math.min(...this.agenda.map(({ at }) => at), this.now + longest);
      this.stage.clock.skip(Math.max(next - this.now, isSlow ? 1000 : 2000));
      await this.settle();
      const due = this.agenda.filter(({ at }) => at <= this.now);
      this.agenda = this.agenda.filter((entry) => !due.includes(entry));
      for (const { act } of due) act();
      await this.settle();
      for (const again of due.flatMap((entry) => entry.again ?? [])) again();
      await this.settle();
    }
    this.isFaulty = false;
    const { messages } = this.stage.discord.world;
    for (const game of this.games) {
      game.remaining = game.messages.filter(({ id }) => messages.has(id)).map((message) => ({ text: textOf(message) }));
      const asked = game.players.map((player) => this.command(game, player, 'rps-me export'));
      await this.settle();
      for (const [index, { original, followUps }] of asked.entries())
        game.players[index].exported = JSON.parse(
          `${[original, ...followUps].find(({ files }) => files[0]).files[0].data}`,
        );
    }
  }

  private oneOf(items) {
    return items[Math.floor(this.random() * items.length)];
  }

  private later(ms, act) {
    const entry = { at: this.now + Math.round(ms), act: () => act(entry) };
    this.agenda.push(entry);
  }

  private async settle() {
    do await setImmediate();
    while (this.unanswered.size > 0);
    await this.stage.settle();
  }

  private async restart(downMs) {
    await this.stage.stopBots();
    this.downtimes.push([this.now, this.now + downMs]);
    this.stage.clock.skip(downMs);
    await this.stage.startBot({ PICTURES: false });
  }

  private async addGame(kind, setup, span) {
    const { world } = this.stage.discord;
    const channel = world.addChannel(
      setup.isTournament ? 'server' : this.oneOf(['server', 'server', 'other-server', 'group-dm']),
    );
    const players = Array.from({ length: setup.players }, () => {
      const user = world.addUser(`P${world.users.size}`, { permissions: this.stage.admin.user.permissions });
      return { ...user, user, dismissed: new Set(), looksAway: this.oneOf([0.02, 0.1, 0.4]) };
    });
    const game = { kind, turnMs: 2 * MINUTE, ...setup, channel, players, messages: [], seen: [], presses: [] };
    this.games.push(game);
    this.byChannel.set(channel.id, game);
    if (channel.kind === 'server' && !setup.turnMs) {
      game.turnMs = this.oneOf(PICK_SECONDS) * 1000;
      this.command(game, players[0], 'rps-admin settings', { pick_seconds: game.turnMs / 1000 });
      await this.settle();
    }
    this.later(this.random() * span * 0.2, () => this.open(game));
  }

  private open(game) {
    const [host, ...guests] = game.players;
    const hasTarget = game.command === 'rps' || game.isTournament;
    const opponent = game.command === 'rps' && guests[0] && { opponent: guests[0].id };
    game.openedAt = this.now;
    this.command(game, host, game.command, {
      ...game.options,
      ...opponent,
      ...(hasTarget && { first_to: this.oneOf([1, 1, 2]) }),
    });
    for (const player of game.players)
      this.later(1000 + this.random() ** 3 * 4 * MINUTE, (entry) => this.look(game, player, entry));
    if (!game.options?.starts)
      this.later(this.oneOf([0.5, 2, 4.5]) * MINUTE, () => this.pressOne(game, host, ['Start']));
    if (this.random() < 0.5) return;
    this.later(this.random() * (3 * MINUTE + game.turnMs), () => {
      game.fault = this.oneOf(FAULTS);
      if (this.random() < 0.9)
        this.later(this.random() * 3 * game.turnMs, () => Object.assign(game, { fault: undefined }));
    });
  }

  /** The player looks at the channel, does the obvious thing, and then either looks again or waits for a ping. */
  private look(game, player, entry) {
    const hasJoined = game.presses.some(({ by, label }) => by === player.id && label === 'Join');
    const isHost = player === game.players[0];
    const ways = [
      ['Rock', 'Paper', 'Scissors'],
      isHost ? [] : ['Accept'],
      hasJoined || (isHost && !game.isTournament) ? [] : ['Join'],
      player.isCheckedIn ? [] : ['Check in'],
    ];
    const needsPicker = this.random() < 0.1 || !this.findButton(game, player, ways[0], true);
    const pressed = [...ways, needsPicker ? ['Pick', 'Play'] : []].reduce(
      (done, labels) => done ?? this.pressOne(game, player, labels),
      undefined,
    );
    if (pressed?.label === 'Check in') player.isCheckedIn = true;
    if (pressed && this.random() < 0.15)
      entry.again = () => this.pressOne(game, player, pressed.round ? [pressed.label] : ways[0]);
    else if (pressed && this.random() < 0.1)
      entry.again = () => player.dismissed.add(game.messages.findLast(({ onlyFor }) => onlyFor === player.user));
    player.idleLooks = pressed?.round ? 0 : (player.idleLooks ?? 0) + 1;
    if (player.idleLooks > 2 || this.random() < (game.isPrivate ? 0.3 : player.looksAway)) return;
    const isDawdling = this.random() < 0.25;
    this.lookLater(game, player, isDawdling ? this.random() * 1.3 * game.turnMs : 1000 + this.random() * 12_000);
  }

  private lookLater(game, player, ms) {
    const plan = {};
    player.plan = plan;
    this.later(ms, (entry) => player.plan === plan && this.look(game, player, entry));
  }

  private findButton(game, player, labels, evenIfOff = false) {
    const { messages } = this.stage.discord.world;
    for (const message of game.messages.toReversed()) {
      if (
        !messages.has(message.id) ||
        (message.onlyFor ?? player.user) !== player.user ||
        player.dismissed.has(message)
      )
        continue;
      const found = flatten(message.components).filter(
        ({ label, disabled }) => labels.includes(label) && (evenIfOff || !disabled),
      );
      if (found.length > 0) return { message, control: this.oneOf(found) };
    }
    return undefined;
  }

  private pressOne(game, player, labels) {
    const { message, control } = this.findButton(game, player, labels) ?? {};
    if (!message) return undefined;
    const [, match, round] = /move:([\d-]+):(\d+)/.exec(control.custom_id) ?? [];
    const press = { at: this.now, by: player.id, label: control.label, match, round: round && Number(round) + 1 };
    game.presses.push(press);
    this.follow(game, this.stage.discord.actions.press(player.user, message, control.custom_id));
    return press;
  }

  private command(game, player, path, values = {}) {
    return this.follow(game, this.stage.discord.actions.run(player.user, game.channel, path, values));
  }

  private follow(game, interaction) {
    this.byToken.set(interaction.token, { game, interaction });
    this.unanswered.add(interaction);
    void interaction.answered.then(() => this.unanswered.delete(interaction));
    return interaction;
  }

  private see(message) {
    const game = this.byChannel.get(message.channel.id);
    const isNew = !game.messages.includes(message);
    const pings = isNew && !message.onlyFor ? message.pings : undefined;
    if (isNew) game.messages.push(message);
    const answers = this.answering?.user.id;
    const isAnswer = this.answering && (!isNew || message.onlyFor || !this.answering.callback);
    game.seen.push({
      at: this.now,
      text: textOf(message),
      to: message.onlyFor?.id,
      pings,
      answers: isAnswer ? answers : undefined,
    });
    for (const [, id] of JSON.stringify(message.components).matchAll(/move:([\d-]+):0:0/g)) this.matchIds.add(id);
    this.lastSeenAt = this.now;
    for (const player of game.players.filter(({ id }) => pings?.includes(id))) {
      player.idleLooks = 0;
      if (this.random() < 0.8) this.lookLater(game, player, 1000 + this.random() ** 2 * 1.2 * game.turnMs);
    }
  }

  private serve(request, proceed) {
    const [, route, first, token, last] = request.path.split('/');
    const click = this.byToken.get(token);
    const game = click?.game ?? this.byChannel.get(first);
    const isCallback = last === 'callback';
    if (isCallback) this.unanswered.delete(click.interaction);
    const refusal = this.isFaulty && this.refusalFor(game?.fault, route, request);
    if (refusal) return refusal;

    // Once a click has been deferred, its answer is the first edit with its token.
    const isDeferred = click && [5, 6].includes(click.interaction.callback) && !click.hasEdited;
    if (isDeferred) click.hasEdited = true;
    this.answering = click && (request.method === 'POST' || isDeferred) ? click.interaction : undefined;
    const response = proceed();
    this.answering = undefined;
    const isLost =
      this.isFaulty && game?.fault === 'lost-answers' && (isPost(request) || isCallback) && response.status < 300;
    return isLost ? { status: 502 } : response;
  }

  private refusalFor(fault, route, { method }) {
    const refusal = (status, code) => ({ status, body: { code, message: 'Simulated' } });
    if (route === 'interactions') return fault === 'too-late' && this.random() < 0.5 && refusal(404, 10062);
    if (fault === 'unavailable') return { status: 503 };
    if (fault === 'cloudflare') return refusal(403, 40333);
    if (route === 'channels') return (fault === 'closed' || fault === 'no-route') && refusal(403, 50001);
    return (
      (fault === 'dead-tokens' && refusal(401, 50027)) ||
      (fault === 'no-route' && method === 'POST' && refusal(400, 40094))
    );
  }
}
