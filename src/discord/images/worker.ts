import { getPriority, setPriority } from 'node:os';
import { drawIn, registerFonts } from './fonts.js';
import { MissingFont, type Sheet } from './sheet.js';

/** What to draw, as plain data that can cross to another process. */
export interface Drawing {
  /** A file whose `draw` takes the data, such as `#commands/rps-stats/picture.js`. */
  module: string;
  data: unknown;
  language: string;
}

// Clicks come before pictures when the cores are busy.
setPriority(Math.max(getPriority(), 10));
registerFonts();

/** Undefined if the host has no font for some of it. */
export async function draw({ module, data, language }: Drawing): Promise<Uint8Array | undefined> {
  const picture: { draw(data: unknown): Sheet } = await import(module);
  drawIn(language);
  try {
    return picture.draw(data).toPng();
  } catch (error) {
    if (error instanceof MissingFont) return undefined;
    throw error;
  }
}
