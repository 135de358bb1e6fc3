import { expect, onTestFinished, test, vi } from 'vitest';
import { systemClock } from '../../src/app/clock.js';
import { ShardConnection } from '../../src/discord/gateway/shard-connection.js';

test('a heartbeat that cannot be sent, as while a shard reconnects, is only an unanswered one', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const connection = new ShardConnection(systemClock, () => Promise.reject(new Error('WebSocket is not open')));
  connection.setOpen(true);
  const heard = connection.hasHeardSince(Date.now());
  await vi.advanceTimersByTimeAsync(2000);
  // Vitest also fails the run for an unhandled rejection.
  expect(await heard).toBe(false);
  expect(connection.isConnected()).toBe(false);
});
