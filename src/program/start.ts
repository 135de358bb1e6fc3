import { loadConfig } from './config.js';
import { type ServeOptions, serve } from './serve.js';

/** What `npm start` runs. In production a missing token is a mistake, and `serve` says so. */
export async function start(options: ServeOptions): Promise<void> {
  const config = loadConfig();
  if (config.DISCORD_TOKEN || config.NODE_ENV === 'production') return serve(options, config);
  console.log('DISCORD_TOKEN is not set, so this is the playground: the real bot on a local stand-in for Discord.');
  await (await import('./playground.js')).playground(config);
}
