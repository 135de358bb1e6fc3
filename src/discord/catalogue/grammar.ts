export const number = (value: number): string => value.toLocaleString('en-GB');
export const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const signed = (value: number): string => (value < 0 ? `−${number(-value)}` : `+${number(value)}`);

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;

export const listed = (items: readonly string[]): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
