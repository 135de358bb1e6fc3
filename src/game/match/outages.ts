/** A time in which the bot could not hear or save clicks. */
export type Outage = [from: number, to: number];

const LEAST_GIVEN_BACK_MS = 30_000;

/** A deadline, with the time given back that outages have taken since `from`. */
export function withTimeGivenBack(from: number, deadline: number, outages: readonly Outage[]): number {
  let [counted, moved] = [from, deadline];
  for (const [start, end] of outages.toSorted((a, b) => a[0] - b[0])) {
    if (end <= counted || start > moved) continue;
    const lost = end - Math.max(start, counted);
    moved = Math.max(moved + Math.max(lost, LEAST_GIVEN_BACK_MS), end + LEAST_GIVEN_BACK_MS);
    counted = end;
  }
  return moved;
}
