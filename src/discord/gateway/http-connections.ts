/**
 * How requests reach Discord. By default discord.js makes a stream and a `Headers` for each answer, and a connection
 * for each edit on its way, which under load costs about a sixth of the bot's CPU. Its queues, timeout and retries are
 * untouched: they wrap this function.
 */

import { STATUS_CODES } from 'node:http';
import { DefaultRestOptions, type RESTOptions, type ResponseLike } from 'discord.js';
import { Agent, type Dispatcher, util } from 'undici';

/** discord.js times the whole request. */
const NO_TIMERS = { headersTimeout: 0, bodyTimeout: 0 };
const agent = new Agent(NO_TIMERS);

/** The parts of a response that discord.js reads. */
function responseOf(status: number, fields: Record<string, unknown>, body: Buffer): ResponseLike {
  const headers = {
    get: (name: string) => fields[name.toLowerCase()] ?? null,
    has: (name: string) => name.toLowerCase() in fields,
    set: (name: string, value: string) => Object.assign(fields, { [name.toLowerCase()]: value }),
  };
  const read = { json: async () => JSON.parse(`${body}`), arrayBuffer: async () => body };
  return { status, statusText: STATUS_CODES[status], ok: status < 300, headers, ...read } as unknown as ResponseLike;
}

export const makeRequest: RESTOptions['makeRequest'] = (url, init) => {
  if (typeof init.body !== 'string') return DefaultRestOptions.makeRequest(url, init);
  const { origin, pathname, search } = new URL(url);
  const { method, headers, body } = init as Dispatcher.DispatchOptions;
  const signal = init.signal as AbortSignal;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let head: [status: number, fields: Record<string, unknown>] = [0, {}];
    let cancel: ((reason: Error) => void) | undefined;
    let reason: Error | undefined;
    signal.addEventListener('abort', () => {
      reason = signal.reason as Error;
      cancel?.(reason);
      reject(reason);
    });
    agent.dispatch(
      { origin, path: pathname + search, method, headers, body },
      {
        onConnect(abort) {
          cancel = abort;
          if (reason) abort(reason);
        },
        onHeaders(status, raw) {
          head = [status, util.parseHeaders(raw)];
          return true;
        },
        onData: (chunk) => chunks.push(chunk) > 0,
        onComplete: () => resolve(responseOf(...head, Buffer.concat(chunks))),
        onError: reject,
      },
    );
  });
};
