import { createRequire } from 'node:module';

export const { description, version } = createRequire(import.meta.url)('#manifest') as {
  description: string;
  version: string;
};
