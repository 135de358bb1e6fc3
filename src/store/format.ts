import { StoreError } from './store.js';

/** Raise this, with a migration, whenever an older release could misread what a newer one writes. */
export const FORMAT_VERSION = 4;

export function refuseNewerFormat(format: number): void {
  if (format <= FORMAT_VERSION) return;
  throw new StoreError(
    `it was written by a newer release of rps-bot (format ${format}; this one reads ${FORMAT_VERSION}), so upgrade rps-bot`,
  );
}
