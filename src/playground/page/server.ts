import type { Answer, PageAction, PageState } from './protocol.js';

export async function send(action: PageAction): Promise<Answer> {
  try {
    const response = await fetch('act', {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(action),
    });
    return await response.json();
  } catch {
    return { error: 'That did not reach the playground.' };
  }
}

/** Calls back with the whole state whenever it changes, and with undefined when the connection is lost. */
export function watch(onState: (state: PageState | undefined) => void): void {
  const events = new EventSource('events');
  events.onmessage = ({ data }) => onState(JSON.parse(data));
  events.onerror = () => onState(undefined);
}
