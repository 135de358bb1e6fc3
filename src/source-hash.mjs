import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** A hash of all that the build reads. Times would not do, since a copy or a checkout changes them. */
export function sourceHash() {
  const sources = ['src', 'commands'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  const hash = createHash('sha256');
  for (const path of ['package.json', 'tsconfig.json', ...sources.sort()])
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
  return hash.digest('hex');
}
