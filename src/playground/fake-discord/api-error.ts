import type { z } from 'zod';

/** https://discord.com/developers/docs/topics/opcodes-and-status-codes#json */
const ERRORS = {
  unauthorized: [401, 0, '401: Unauthorized'],
  notFound: [404, 0, '404: Not Found'],
  unknownChannel: [404, 10003, 'Unknown Channel'],
  unknownGuild: [404, 10004, 'Unknown Guild'],
  unknownMember: [404, 10007, 'Unknown Member'],
  unknownRole: [404, 10011, 'Unknown Role'],
  unknownMessage: [404, 10008, 'Unknown Message'],
  unknownWebhook: [404, 10015, 'Unknown Webhook'],
  unknownInteraction: [404, 10062, 'Unknown interaction'],
  tooLarge: [413, 40005, 'Request entity too large'],
  alreadyAcknowledged: [400, 40060, 'Interaction has already been acknowledged.'],
  tooManyFollowUps: [400, 40094, 'This interaction has hit the maximum number of follow up messages'],
  missingAccess: [403, 50001, 'Missing Access'],
  emptyMessage: [400, 50006, 'Cannot send an empty message'],
  missingPermissions: [403, 50013, 'Missing Permissions'],
  invalidToken: [401, 50027, 'Invalid Webhook Token'],
  invalidBody: [400, 50035, 'Invalid Form Body'],
  threadArchived: [400, 50083, 'Thread is archived'],
  invalidJson: [400, 50109, 'The request body contains invalid JSON.'],
  entryPointRemoved: [400, 50240, "You cannot remove this app's Entry Point command in a bulk update operation."],
  autoMod: [400, 200000, 'Message was blocked by automatic moderation'],
} as const;

export class ApiError extends Error {
  readonly status: number;
  readonly body: { code: number; message: string; errors?: object };

  constructor(kind: keyof typeof ERRORS, errors?: object) {
    const [status, code, message] = ERRORS[kind];
    super(message);
    this.status = status;
    this.body = { code, message, errors };
  }
}

/** https://discord.com/developers/docs/topics/rate-limits#exceeding-a-rate-limit */
export class RateLimited extends Error {
  readonly status = 429;
  readonly body: object;
  readonly headers: Record<string, string>;

  constructor(waitMs: number) {
    super('You are being rate limited.');
    this.body = { message: this.message, retry_after: waitMs / 1000, global: false };
    this.headers = { 'Retry-After': `${Math.ceil(waitMs / 1000)}`, 'X-RateLimit-Scope': 'shared' };
  }
}

/** Discord nests each complaint under the path of its field. */
export function invalid(path: readonly PropertyKey[], message: string): ApiError {
  const complaint: object = { _errors: [{ code: 'INVALID', message }] };
  return new ApiError(
    'invalidBody',
    path.reduceRight<object>((inner, key) => ({ [key]: inner }), complaint),
  );
}

export function checked<T>(schema: z.ZodType<T>, body: unknown): T {
  const { data, error } = schema.safeParse(body);
  if (error) throw invalid(error.issues[0]?.path ?? [], error.issues[0]?.message ?? '');
  return data;
}
