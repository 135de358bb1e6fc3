import { getPriority, setPriority } from 'node:os';
import { registerFonts, type Sheet } from './sheet.js';

/** What to draw, as plain data that can cross to another process. */
export interface Drawing {
  /** A file whose `draw` takes the data, such as `#commands/rps-stats/picture.js`. */
  module: string;
  data: unknown;
}

// Clicks come before pictures when the cores are busy.
setPriority(Math.max(getPriority(), 10));
registerFonts();

export async function draw({ module, data }: Drawing): Promise<Uint8Array> {
  const picture: { draw(data: unknown): Sheet } = await import(module);
  return picture.draw(data).toPng();
}
