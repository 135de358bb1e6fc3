import { totalmem } from 'node:os';
import type { BotConfig } from './config.js';

/** The bot and the process that draws pictures do not both fit in 256 MB, and do in 512. */
const ENOUGH_BYTES = 400e6;

export const PICTURES_OFF_FOR_MEMORY =
  'Memory is short here, so stats, charts and brackets go as text: set PICTURES=on to draw them anyway.';

/** A container's limit, or else the machine's memory. */
const memoryBytes = (): number => Math.min(process.constrainedMemory() || Infinity, totalmem());

export const drawsPictures = ({ PICTURES }: BotConfig, bytes = memoryBytes()): boolean =>
  PICTURES ?? bytes >= ENOUGH_BYTES;
