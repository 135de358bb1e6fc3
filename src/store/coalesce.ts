/** Turns the single reads made in one turn of the event loop into one read of many keys. */
export function coalesce(readMany: (names: string[]) => Promise<unknown[]>): (name: string) => Promise<unknown> {
  let next: { names: string[]; values: Promise<unknown[]> } | undefined;
  return (name) => {
    if (!next) {
      const names: string[] = [];
      const values = new Promise((resolve) => setImmediate(resolve)).then(() => {
        next = undefined;
        return readMany(names);
      });
      next = { names, values };
    }
    const index = next.names.push(name) - 1;
    return next.values.then((values) => values[index]);
  };
}
