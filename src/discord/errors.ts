import { DiscordAPIError, type DiscordErrorData, HTTPError, RESTJSONErrorCodes, type RESTOptions } from 'discord.js';
import type { ChannelProblem } from '../app/servers/setup.js';

const Codes = RESTJSONErrorCodes;

const hasCode =
  (...codes: number[]) =>
  (error: unknown): boolean =>
    error instanceof DiscordAPIError && codes.includes(Number(error.code));

export const isTooLate = hasCode(Codes.UnknownInteraction);
export const isAlreadyAnswered = hasCode(Codes.InteractionHasAlreadyBeenAcknowledged);
export const isDeadToken = hasCode(Codes.InvalidWebhookToken, Codes.UnknownWebhook);
export const isNotMember = hasCode(Codes.UnknownMember);
export const isCensored = hasCode(
  Codes.MessageWasBlockedByAutomaticModeration,
  Codes.MessageBlockedByHarmfulLinksFilter,
);

const isPassing = hasCode(
  0,
  Codes.CloudflareIsBlockingYourRequest,
  Codes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached,
);
const isGone = hasCode(
  Codes.UnknownMessage,
  Codes.UnknownChannel,
  Codes.UnknownGuild,
  Codes.UnknownMember,
  Codes.UnknownRole,
);
const isClosed = hasCode(
  Codes.InvalidActionOnArchivedThread,
  Codes.ThreadLocked,
  Codes.ThisInteractionHasHitTheMaximumNumberOfFollowUpMessages,
  Codes.UnknownInteraction,
  Codes.InteractionHasAlreadyBeenAcknowledged,
);

/**
 * What a failed call means.
 * - `passing`: it says nothing about the message or the channel, so try again soon.
 * - `closed`: this route is shut for now, so take another, or wait for a click.
 * - `gone`: what it was about has been deleted.
 * - `ours`: Discord will not take what we sent.
 */
export function readAnswer(error: unknown): 'passing' | 'closed' | 'gone' | 'ours' {
  // An answer with no code comes from something in front of Discord.
  if (!(error instanceof DiscordAPIError) || typeof error.code !== 'number' || isPassing(error)) return 'passing';
  if (isGone(error)) return 'gone';
  return isClosed(error) || isDeadToken(error) || (error.status === 403 && !isCensored(error)) ? 'closed' : 'ours';
}

export const isRefusal = (error: unknown): boolean => readAnswer(error) !== 'passing';

/** Discord has many ways to refuse a picture, and a missing Attach Files is one. */
export const mayBeThePicture = (error: unknown): boolean =>
  readAnswer(error) === 'ours' || hasCode(Codes.MissingPermissions)(error);

/** What is safe to log. A Discord error itself holds the URL, with its token, and the body, perhaps with a pick. */
export function loggable(error: unknown): Record<string, unknown> {
  if (error instanceof DiscordAPIError) {
    const fields = error.message.match(/^[\w.[\]]+(?=\[\w+\]: )/gm) ?? undefined;
    return { type: 'DiscordAPIError', code: error.code, status: error.status, method: error.method, fields };
  }
  if (error instanceof HTTPError) return { type: 'HTTPError', status: error.status, method: error.method };
  return error instanceof Error
    ? { type: error.name, message: error.message, stack: error.stack }
    : { type: typeof error };
}

/** False for the failure that the caller expects. Any other is thrown. */
export const succeeds = (call: Promise<unknown>, isExpected: (error: unknown) => boolean): Promise<boolean> =>
  call.then(
    () => true,
    (error: unknown) => (isExpected(error) ? false : Promise.reject(error)),
  );

/** For a `catch`: why Discord refused a post or an edit in a channel. Anything that is passing is thrown. */
export function channelProblem(error: unknown): ChannelProblem {
  if (!isRefusal(error)) throw error;
  if (readAnswer(error) === 'gone') return 'deleted';
  if (hasCode(Codes.MissingAccess)(error)) return 'no-access';
  if (hasCode(Codes.MissingPermissions)(error)) return 'no-permission';
  return hasCode(Codes.InvalidActionOnArchivedThread, Codes.ThreadLocked)(error) ? 'closed-thread' : 'refused';
}

export type OnRefusal = (kind: ReturnType<typeof readAnswer> | 'rate-limited') => void;

/** Tells of every request that Discord refuses, also those that discord.js sends again by itself. */
export const countRefusals =
  (makeRequest: RESTOptions['makeRequest'], onRefusal?: OnRefusal): RESTOptions['makeRequest'] =>
  async (url, init) => {
    const response = await makeRequest(url, init);
    const { status } = response;
    if (!onRefusal || status < 400) return response;
    if (status === 429 || status >= 500) {
      onRefusal(status === 429 ? 'rate-limited' : 'passing');
      return response;
    }
    // A body can be read only once, so discord.js gets a copy.
    const bytes = await response.arrayBuffer();
    const json = async (): Promise<DiscordErrorData> => JSON.parse(`${Buffer.from(bytes)}`);
    const error = await json()
      .then((data) => new DiscordAPIError(data, data.code, status, '', url, {}))
      .catch(() => {});
    onRefusal(readAnswer(error));
    return { ...response, json, arrayBuffer: async () => bytes };
  };
