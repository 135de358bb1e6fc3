import { DiscordAPIError, HTTPError, RESTJSONErrorCodes } from 'discord.js';

const Codes = RESTJSONErrorCodes;

const hasCode =
  (...codes: number[]) =>
  (error: unknown): boolean =>
    error instanceof DiscordAPIError && codes.includes(Number(error.code));

export const isTooLate = hasCode(Codes.UnknownInteraction);
export const isAlreadyAnswered = hasCode(Codes.InteractionHasAlreadyBeenAcknowledged);
export const isDeadToken = hasCode(Codes.InvalidWebhookToken, Codes.UnknownWebhook);
export const isGone = hasCode(Codes.UnknownMessage, Codes.UnknownChannel);
export const isNotMember = hasCode(Codes.UnknownMember);
const isClosedThread = hasCode(Codes.InvalidActionOnArchivedThread, Codes.ThreadLocked);
export const isCensored = hasCode(
  Codes.MessageWasBlockedByAutomaticModeration,
  Codes.MessageBlockedByHarmfulLinksFilter,
);

/** Discord has many ways to refuse a picture, so this is every refusal that is not about the route to the message. */
export const mayBeThePicture = (error: unknown): boolean =>
  error instanceof DiscordAPIError &&
  ![isTooLate, isAlreadyAnswered, isDeadToken, isGone, isClosedThread, hasCode(Codes.MissingAccess)].some((is) =>
    is(error),
  );

/** Discord said no for a reason that waiting will not change. Too many edits is the one refusal that passes. */
export const isFinal = (error: unknown): boolean =>
  error instanceof DiscordAPIError && error.code !== Codes.MaximumNumberOfEditsToMessagesOlderThanOneHourReached;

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

/** For a `catch`: why Discord will never take a post or an edit in a channel. Anything that may pass is thrown. */
export function channelProblem(error: unknown): 'deleted' | 'no-access' {
  if (!isFinal(error)) throw error;
  return isGone(error) ? 'deleted' : 'no-access';
}
