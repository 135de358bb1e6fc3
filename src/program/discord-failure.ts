import { DiscordAPIError, GatewayCloseCodes, HTTPError, RateLimitError } from 'discord.js';
import { UserError } from '../cli/user-error.js';
import { type BotConfig, TOKEN_FIX } from './config.js';

const REJECTED_TOKEN = `Discord rejected DISCORD_TOKEN: reset the token and ${TOKEN_FIX}.`;

export function gatewayFailure(code: number): UserError {
  if (code === GatewayCloseCodes.AuthenticationFailed) return new UserError(REJECTED_TOKEN);
  if (code === GatewayCloseCodes.InvalidShard)
    return new UserError('Discord rejected the shards: check SHARD_COUNT and SHARD_IDS.');
  if (code === GatewayCloseCodes.ShardingRequired)
    return new UserError('Discord wants more shards: raise SHARD_COUNT, or leave it out.');
  return new UserError(`Discord closed the gateway for good with code ${code}: upgrade rps-bot.`);
}

export function rateLimitNotice(seconds: number): string {
  const left = seconds < 120 ? `${Math.round(seconds)} seconds` : `${Math.round(seconds / 60)} minutes`;
  return `Discord is rate limiting this bot or its IP address (HTTP 429), with ${left} left: wait, and if it comes back on a shared host, ask for another address.`;
}

function refusal({ status, code, message }: DiscordAPIError): string {
  // Only Discord's own errors have a code. A page without one comes from Cloudflare or a proxy.
  if (code === undefined) return `Something in front of Discord refused a request (HTTP ${status})`;
  return `Discord refused a request (HTTP ${status}, code ${code}), saying "${message.replace(/\s+/g, ' ').slice(0, 300)}"`;
}

/** One sentence for a call to Discord that failed at start-up. */
export function discordFailure(error: unknown, { DISCORD_API_URL }: BotConfig): UserError {
  if (error instanceof UserError) return error;
  if (error instanceof RateLimitError) return new UserError(rateLimitNotice(error.retryAfter / 1000));
  const { code, status, message } = error as { code?: string | number; status?: number; message?: string };
  if (status === 401 || code === 'TokenInvalid') return new UserError(REJECTED_TOKEN);
  const loginsResetAt = /Not enough sessions.*resets at (\S+)/.exec(message ?? '')?.[1];
  if (loginsResetAt)
    return new UserError(`This bot has used up Discord's logins for the day: start it again after ${loginsResetAt}.`);

  const proxyFix = DISCORD_API_URL && 'check DISCORD_API_URL, or leave it out';
  if (error instanceof DiscordAPIError) {
    const fix = !error.code && (proxyFix ?? "this machine's IP address may be blocked, so try another");
    return new UserError(`${refusal(error)}${fix ? `: ${fix}` : ''}.`);
  }
  if (error instanceof HTTPError) {
    const fix = proxyFix ?? 'see https://discordstatus.com, and try again later';
    return new UserError(`Discord answered with an error (HTTP ${status} ${message}): ${fix}.`);
  }
  const fix = proxyFix ?? 'check the network, and try again';
  return new UserError(`Discord could not be reached (${code ?? 'no usable answer'}): ${fix}.`);
}
