/** Copies the numbers out of an object and all that it holds, and back into a new one that was built the same way. */

import { deserialize, serialize } from 'node:v8';

type Holder = Record<string, unknown>;

const isPart = (value: unknown): value is Holder =>
  typeof value === 'object' && value !== null && !ArrayBuffer.isView(value);
/** Parts are instances of our classes, or lists of them. Any other list is a value, and is copied whole. */
const isInstance = (value: unknown): value is Holder =>
  isPart(value) && (Array.isArray(value) ? isInstance(value[0]) : value.constructor !== Object);

/** Every field that can change, in a fixed order. Plain objects and functions are settings, which never do. */
function fieldsOf(holder: Holder, visited = new Set<unknown>()): [Holder, string][] {
  visited.add(holder);
  return Object.keys(holder).flatMap((name): [Holder, string][] => {
    const value = holder[name];
    if (isInstance(value)) return visited.has(value) ? [] : fieldsOf(value, visited);
    return typeof value === 'function' || value?.constructor === Object ? [] : [[holder, name]];
  });
}

export const saveFields = (root: object): Uint8Array =>
  serialize(fieldsOf(root as Holder).map(([holder, name]) => holder[name]));

export function loadFields(root: object, saved: Uint8Array): void {
  const values: unknown[] = deserialize(saved);
  for (const [index, [holder, name]] of fieldsOf(root as Holder).entries()) holder[name] = values[index];
}
