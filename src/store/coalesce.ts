import { setImmediate } from 'node:timers/promises';

type Read = (names: readonly string[]) => Promise<unknown[]>;

/**
 * Joins small reads into large ones: those of one turn of the event loop, and all that arrive while one is under way.
 * They are answered in the order in which they were asked.
 */
export function coalesce(readMany: Read): Read {
  let next: { names: string[]; values: Promise<unknown[]> } | undefined;
  let last: Promise<unknown> = Promise.resolve();
  return (wanted) => {
    if (!next) {
      const names: string[] = [];
      const values = Promise.allSettled([last, setImmediate()]).then(() => {
        next = undefined;
        return readMany(names);
      });
      next = { names, values };
      last = values.then(
        () => {},
        () => {},
      );
    }
    const from = next.names.length;
    for (const name of wanted) next.names.push(name);
    return next.values.then((values) => values.slice(from, from + wanted.length));
  };
}
