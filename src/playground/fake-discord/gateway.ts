/** https://discord.com/developers/docs/events/gateway */

import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { GatewayCloseCodes, GatewayIntentBits, GatewayOpcodes, type GatewaySendPayload } from 'discord-api-types/v10';
import { type WebSocket, WebSocketServer } from 'ws';
import { guildEventPayload, userPayload } from './payloads.js';
import type { World } from './world.js';

const EVENTS_KEPT = 200;

interface Session {
  id: string;
  shard: [id: number, count: number];
  /** Undefined while the session is waiting to be resumed. */
  socket?: WebSocket;
  intents: number;
  sequence: number;
  recent: { sequence: number; type: string; data: object }[];
}

export class Gateway {
  /** How a shard's events are shared when two processes have it open, as in a rolling deploy. */
  overlap: 'take-turns' | 'both' = 'take-turns';
  /** How many events from before a resume to send again. */
  replayOnResume = 0;
  /** While true, connections are turned away. */
  isDown = false;
  /** While true, connections stay open and carry nothing. */
  isSilent = false;
  /** How many logins are left today, and the milliseconds until that is 1,000 again. */
  logins = { remaining: 1000, reset_after: 24 * 60 * 60_000 };
  private sessions: Session[] = [];
  private turn = 0;

  constructor(
    private readonly server: Server,
    private readonly world: World,
    readonly token: string,
  ) {
    new WebSocketServer({ server, verifyClient: () => !this.isDown }).on('connection', (socket) => this.greet(socket));
    world.on('guild', (event, guild, role) => {
      for (const session of this.sessionsFor(guild.id))
        if (session.intents & GatewayIntentBits.Guilds)
          this.send(session, event, guildEventPayload(world, event, guild, role));
    });
  }

  get description(): object {
    return {
      url: this.url,
      shards: 1,
      session_start_limit: { total: 1000, ...this.logins, max_concurrency: 16 },
    };
  }

  get connections(): number {
    return this.sessions.filter(({ socket }) => socket).length;
  }

  /** Events without a server go to shard 0. */
  dispatch(type: string, data: object, guildId = '0'): void {
    const onShard = this.sessionsFor(guildId);
    const connected = onShard.filter(({ socket }) => socket);
    const chosen =
      this.overlap === 'both' || connected.length === 0 ? onShard : connected.splice(this.turn++ % connected.length, 1);
    for (const session of chosen) this.send(session, type, data);
  }

  disconnect(code: number = GatewayCloseCodes.UnknownError): void {
    for (const session of this.sessions) {
      session.socket?.close(code);
      session.socket = undefined;
    }
  }

  private get url(): string {
    return `ws://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  private sessionsFor(guildId: string): Session[] {
    return this.sessions.filter(({ shard: [id, count] }) => (BigInt(guildId) >> 22n) % BigInt(count) === BigInt(id));
  }

  private greet(socket: WebSocket): void {
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      for (const session of this.sessions) if (session.socket === socket) session.socket = undefined;
    });
    socket.on('message', (raw) => {
      try {
        this.receive(socket, JSON.parse(`${raw}`));
      } catch {
        socket.close(GatewayCloseCodes.DecodeError);
      }
    });
    socket.send(JSON.stringify({ op: GatewayOpcodes.Hello, d: { heartbeat_interval: 41_250 } }));
  }

  private receive(socket: WebSocket, { op, d }: GatewaySendPayload): void {
    if (this.isSilent) return;
    if (op === GatewayOpcodes.Heartbeat) socket.send(JSON.stringify({ op: GatewayOpcodes.HeartbeatAck }));
    else if (op !== GatewayOpcodes.Identify && op !== GatewayOpcodes.Resume) return;
    else if (d.token !== this.token) socket.close(GatewayCloseCodes.AuthenticationFailed);
    else if (op === GatewayOpcodes.Identify) this.identify(socket, d.shard ?? [0, 1], d.intents);
    else this.resume(socket, d.session_id, d.seq);
  }

  private identify(socket: WebSocket, shard: Session['shard'], intents: number): void {
    if (shard[0] >= shard[1]) {
      socket.close(GatewayCloseCodes.InvalidShard);
      return;
    }
    this.logins.remaining--;
    const { bot } = this.world;
    const session = { id: this.world.newId(), shard, socket, intents, sequence: 0, recent: [] };
    this.sessions = [...this.sessions.filter((old) => old.socket || `${old.shard}` !== `${shard}`), session];
    const guilds = [...this.world.guilds.values()].filter(
      (guild) => this.world.hasBotIn(guild) && this.sessionsFor(guild.id).includes(session),
    );
    this.send(session, 'READY', {
      v: 10,
      user: userPayload(bot),
      application: { id: bot.id, flags: 0 },
      guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
      session_id: session.id,
      resume_gateway_url: this.url,
      shard,
    });
    for (const guild of intents & GatewayIntentBits.Guilds ? guilds : [])
      if (!guild.isUnavailable)
        this.send(session, 'GUILD_CREATE', guildEventPayload(this.world, 'GUILD_CREATE', guild));
  }

  private resume(socket: WebSocket, id: string, lastSeen: number): void {
    const session = this.sessions.find((known) => known.id === id);
    if (!session) {
      socket.send(JSON.stringify({ op: GatewayOpcodes.InvalidSession, d: false }));
      return;
    }
    session.socket = socket;
    for (const { sequence, type, data } of session.recent) {
      const isReplayed =
        type === 'INTERACTION_CREATE'
          ? sequence > lastSeen - this.replayOnResume
          : sequence > lastSeen && /^(GUILD|CHANNEL)/.test(type);
      if (isReplayed) socket.send(JSON.stringify({ op: GatewayOpcodes.Dispatch, s: sequence, t: type, d: data }));
    }
    this.send(session, 'RESUMED', {});
  }

  private send(session: Session, type: string, data: object): void {
    const sequence = ++session.sequence;
    if (session.recent.push({ sequence, type, data }) > EVENTS_KEPT) session.recent.shift();
    if (!this.isSilent)
      session.socket?.send(JSON.stringify({ op: GatewayOpcodes.Dispatch, s: sequence, t: type, d: data }));
  }
}
