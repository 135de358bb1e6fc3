import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';

/** Room for `master` on the largest ruleset. The unused part of a slot takes no disk. */
const SLOT_BYTES = 2 * 2 ** 20;

/** The file is deleted as soon as it is open, so that not even a crash leaves it behind. */
async function openNameless(): Promise<FileHandle> {
  const path = join(tmpdir(), `rps-bot-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await rm(path);
  return file;
}

/** Holds large values in a temporary file. Like any cache it may lose one, as it does if the disk fails. */
export class DiskCache<Label> {
  private readonly entries: LRUCache<string, { slot: number; length: number; label: Label }>;
  private readonly freeSlots: number[] = [];
  private readonly inTurn = pLimit(1);
  private slots = 0;
  private file: FileHandle | undefined;

  constructor(max: number) {
    this.entries = new LRUCache({ max, dispose: ({ slot }) => this.freeSlots.push(slot) });
  }

  set(key: string, bytes: Uint8Array, label: Label): void {
    if (bytes.length > SLOT_BYTES) return;
    const slot = this.freeSlots.pop() ?? this.slots++;
    const entry = { slot, length: bytes.length, label };
    this.entries.set(key, entry);
    void this.inTurn(async () => {
      try {
        this.file ??= await openNameless();
        entry.length = (await this.file.write(bytes, 0, bytes.length, slot * SLOT_BYTES)).bytesWritten;
      } catch {
        entry.length = 0;
      }
      if (entry.length < bytes.length) entry.length = 0;
    });
  }

  /** Takes the value out of the cache. */
  async take(key: string): Promise<{ bytes: Buffer; label: Label } | undefined> {
    const entry = this.entries.get(key);
    if (!entry) return undefined;
    const reading = this.inTurn(async () => {
      if (entry.length === 0) return undefined;
      const read = await this.file?.read(
        Buffer.allocUnsafeSlow(entry.length),
        0,
        entry.length,
        entry.slot * SLOT_BYTES,
      );
      return read?.bytesRead === entry.length ? { bytes: read.buffer, label: entry.label } : undefined;
    });
    this.entries.delete(key);
    return reading.catch(() => undefined);
  }

  delete(key: string): void {
    this.entries.delete(key);
    if (this.file && this.entries.size === 0) void this.close();
  }

  /** Gives the disk space back. */
  close(): Promise<void> {
    this.entries.clear();
    return this.inTurn(async () => {
      await this.file?.close().catch(() => {});
      this.file = undefined;
    });
  }
}
