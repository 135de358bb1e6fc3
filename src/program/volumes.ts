/** A container's own files go with it at every deploy. The image sets `REQUIRE_VOLUME`, so that no store is kept there. */

import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UserError } from '../cli/user-error.js';
import { sqlitePath } from '../store/open-store.js';
import type { Config } from './config.js';
import { isInside } from './paths.js';

/** `mounts` is in the format of /proc/mounts, where a later mount hides an earlier one: https://man7.org/linux/man-pages/man5/fstab.5.html */
export function isOnVolume(path: string, mounts: string): boolean {
  const holding = mounts
    .split('\n')
    .map((line) => line.split(' '))
    .map(([, point = '', type]) => ({ point: point.replaceAll('\\040', ' '), type }))
    .filter(({ point }) => point && isInside(path, point));
  const nearest = holding.sort((a, b) => a.point.length - b.point.length).at(-1);
  return !!nearest && nearest.point !== '/' && nearest.type !== 'tmpfs';
}

/** The real path of the nearest folder that exists. */
const nearestFolder = (path: string): string => (existsSync(path) ? realpathSync(path) : nearestFolder(dirname(path)));

export function requireVolumes({ REQUIRE_VOLUME, DATABASE_URL, backups }: Config): void {
  if (!REQUIRE_VOLUME) return;
  const file = sqlitePath(DATABASE_URL);
  const folders = { store: file && dirname(resolve(file)), backups: backups.daily && backups.folder };
  for (const [what, folder] of Object.entries(folders))
    if (folder && !isOnVolume(nearestFolder(folder), readFileSync('/proc/mounts', 'utf8')))
      throw new UserError(
        `${folder} is on no volume, so the ${what} would be lost with this container: mount one there, as with "docker run -v rps-${what === 'store' ? 'data' : what}:${folder}".`,
      );
}
