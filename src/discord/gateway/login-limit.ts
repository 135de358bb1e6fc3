/**
 * Discord allows 1,000 logins a day, and resets the token of a bot that makes more. A bot that crashes and is restarted
 * in a loop gets there in hours: https://discord.com/developers/docs/events/gateway#session-start-limit-object
 */

import { type APIGatewayBotInfo, type REST, Routes } from 'discord.js';

/** With less than this share left, logins are spread over the rest of the day. */
const LOW_SHARE = 0.2;

/** How long to wait before this process logs its shards in. `shards` is undefined if it runs all that Discord recommends. */
export async function loginWait(rest: REST, shards?: number): Promise<{ ms: number; remaining: number }> {
  const gateway = (await rest.get(Routes.gatewayBot())) as APIGatewayBotInfo;
  const { total, remaining, reset_after: resetAfterMs } = gateway.session_start_limit;
  if (remaining >= total * LOW_SHARE) return { ms: 0, remaining };
  const startsLeft = Math.floor(remaining / (shards ?? gateway.shards));
  return { ms: Math.ceil(resetAfterMs / Math.max(1, startsLeft)), remaining };
}
