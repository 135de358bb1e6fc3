import { STATUS_CODES } from 'node:http';
import { DefaultRestOptions, type RESTOptions, type ResponseLike } from 'discord.js';
import { type Dispatcher, Pool } from 'undici';

const EDIT_CONNECTIONS = 48;
const TIMEOUTS = { headersTimeout: 15_000, bodyTimeout: 15_000 };

/** Collects the whole response, and offers just the parts of one that discord.js reads. */
function exchange(pool: Pool, options: Dispatcher.DispatchOptions): Promise<ResponseLike> {
  return new Promise((resolve, reject) => {
    const headers = new Map<string, string>();
    const chunks: Buffer[] = [];
    let status = 0;
    pool.dispatch(options, {
      onConnect() {},
      onError: reject,
      onHeaders(code, raw) {
        status = code;
        for (let index = 0; index < raw.length; index += 2)
          headers.set(`${raw[index]}`.toLowerCase(), `${raw[index + 1]}`);
        return true;
      },
      onData: (chunk) => chunks.push(chunk) > 0,
      onComplete() {
        const response: object = {
          status,
          statusText: STATUS_CODES[status],
          ok: status >= 200 && status < 300,
          headers: {
            get: (name: string) => headers.get(name.toLowerCase()) ?? null,
            set: (name: string, value: string) => headers.set(name.toLowerCase(), value),
            has: (name: string) => headers.has(name.toLowerCase()),
          },
          json: async () => JSON.parse(`${Buffer.concat(chunks)}`),
          arrayBuffer: async () => Buffer.concat(chunks),
        };
        resolve(response as ResponseLike);
      },
    });
  });
}

/**
 * Carries discord.js's requests without a stream for each response or a connection for each edit, which under load
 * cost more than the game does. Callbacks have a deadline, so they never wait for a connection.
 */
export function leanTransport(api: string): RESTOptions['makeRequest'] {
  const { origin } = new URL(api);
  const callbacks = new Pool(origin, TIMEOUTS);
  const edits = new Pool(origin, { ...TIMEOUTS, connections: EDIT_CONNECTIONS });
  return (url, init) => {
    if (typeof init.body !== 'string') return DefaultRestOptions.makeRequest(url, init);
    const { method, headers, body } = init as Dispatcher.DispatchOptions;
    const { pathname, search } = new URL(url);
    return exchange(pathname.endsWith('/callback') ? callbacks : edits, {
      path: pathname + search,
      method,
      headers,
      body,
    });
  };
}
