import { DiscordAPIError, GatewayCloseCodes } from 'discord.js';
import { UserError } from '../cli/user-error.js';
import { type Config, TOKEN_FIX } from './config.js';

const REJECTED_TOKEN = `Discord rejected DISCORD_TOKEN: reset the token and ${TOKEN_FIX}.`;

export function gatewayFailure(code: number): UserError {
  if (code === GatewayCloseCodes.AuthenticationFailed) return new UserError(REJECTED_TOKEN);
  if (code === GatewayCloseCodes.InvalidShard)
    return new UserError('Discord rejected the shards: check SHARD_COUNT and SHARD_IDS.');
  if (code === GatewayCloseCodes.ShardingRequired)
    return new UserError('Discord wants more shards: raise SHARD_COUNT, or leave it out.');
  return new UserError(`Discord closed the gateway for good with code ${code}: upgrade rps-bot.`);
}

/** One sentence for a call to Discord that failed at start-up. */
export function discordFailure(error: unknown, { DISCORD_API_URL }: Config): UserError {
  if (error instanceof UserError) return error;
  const { code, status } = error as { code?: string | number; status?: number };
  if (status === 401 || code === 'TokenInvalid') return new UserError(REJECTED_TOKEN);
  const fix = DISCORD_API_URL ? 'check DISCORD_API_URL, or leave it out' : 'check the network, and try again';
  if (error instanceof DiscordAPIError)
    return new UserError(`Discord refused a request (HTTP ${status}, code ${code}): ${fix}.`);
  return new UserError(`Discord could not be reached (${code ?? status ?? 'no usable answer'}): ${fix}.`);
}
