import { setImmediate } from 'node:timers/promises';

type Read = (names: readonly string[]) => Promise<unknown[]>;

/**
 * Joins small reads into large ones: those of one turn of the event loop, and all that arrive while one is under way.
 * With `patienceMs`, they wait no longer than that for it, so that a slow read delays only those who need it.
 */
export function coalesce(readMany: Read, patienceMs?: number): Read {
  let next: { names: string[]; values: Promise<unknown[]> } | undefined;
  let last: Promise<unknown> = Promise.resolve();
  return (wanted) => {
    if (!next) {
      const names: string[] = [];
      let timer: NodeJS.Timeout | undefined;
      const turn = new Promise((resolve) => {
        if (patienceMs !== undefined) timer = setTimeout(resolve, patienceMs);
        void last.then(resolve);
      });
      const values = Promise.all([turn, setImmediate()]).then(() => {
        clearTimeout(timer);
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
