import { expect, onTestFinished, test, vi } from 'vitest';
import { systemClock } from '../../src/app/clock.js';
import { ShardHearing } from '../../src/discord/gateway-hearing.js';

test('a heartbeat that cannot be sent, as while a shard reconnects, is only an unanswered one', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const hearing = new ShardHearing(systemClock, () => Promise.reject(new Error('WebSocket is not open')));
  hearing.setOpen(true);
  const heard = hearing.hasHeardSince(Date.now());
  await vi.advanceTimersByTimeAsync(2000);
  // Vitest also fails the run for an unhandled rejection.
  expect([await heard, hearing.isConnected()]).toEqual([false, false]);
});
