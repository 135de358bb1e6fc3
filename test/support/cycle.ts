/** An odd number of moves in a ring, each beating the half that comes before it. */
export function cycleText(size: number, name = (index: number) => `Move ${index}`) {
  const beaten = (index: number) =>
    Array.from({ length: (size - 1) / 2 }, (_, step) => name((index + size - 1 - step) % size));
  return Array.from({ length: size }, (_, index) => `${name(index)} beats ${beaten(index).join(', ')}`).join('\n');
}
