export interface Refused<Reason> {
  ok: false;
  reason: Reason;
}

/** What a request gave, or why it changed nothing. A late click is ordinary play, so only faults are thrown. */
export type Result<T, Reason> = { ok: true; value: T } | Refused<Reason>;

export const ok = <T>(value: T): { ok: true; value: T } => ({ ok: true, value });
export const refused = <const Reason>(reason: Reason): Refused<Reason> => ({ ok: false, reason });
