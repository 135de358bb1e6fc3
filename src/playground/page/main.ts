import { refreshTimes, setTime } from './markdown.js';
import { Pane } from './pane.js';
import type { ServerSwitch } from './protocol.js';
import { send, watch } from './server.js';

const status = document.querySelector('#status');
const panes: Pane[] = [new Pane(0, () => panes[1]?.person), new Pane(1, () => panes[0]?.person)];
document.querySelector('main')?.append(...panes.map(({ element }) => element));
// On a phone this would cover the page with the keyboard.
if (matchMedia('(pointer: fine)').matches) panes[0]?.focus();

const switches = document.querySelectorAll<HTMLInputElement>('#server input');
for (const box of switches)
  box.onchange = () => void send({ kind: 'switch', name: box.name as ServerSwitch, isOn: box.checked });

const place = document.querySelector<HTMLSelectElement>('#place');
place?.addEventListener('change', () => void send({ kind: 'go', placeId: place.value }));

const crowd = document.querySelector<HTMLDetailsElement>('#crowd');
function setCrowd(event: Event, size?: number): void {
  event.preventDefault();
  crowd?.removeAttribute('open');
  void send({ kind: 'crowd', size });
}
crowd?.addEventListener('submit', (event) => setCrowd(event, crowd.querySelector('input')?.valueAsNumber));
crowd?.addEventListener('reset', (event) => setCrowd(event));

/** Someone just added, who takes over the last pane on screen once they arrive. */
let newcomer: string | undefined;

watch((state) => {
  status?.replaceChildren(
    state ? 'The real bot, on a local stand-in for Discord' : 'Not connected: is the playground still running?',
  );
  status?.classList.toggle('problem', !state);
  if (!state) return;
  setTime(state.now);
  document.querySelector('#server')?.toggleAttribute('hidden', !state.switches);
  for (const box of switches) box.checked = !!state.switches?.[box.name as ServerSwitch];
  crowd?.querySelector('summary')?.replaceChildren(state.crowdSize > 0 ? `Crowd: ${state.crowdSize}` : 'Crowd');
  crowd?.querySelector('[type="reset"]')?.toggleAttribute('hidden', state.crowdSize === 0);
  if (place?.length === 0) place.append(...state.places.map(({ id, name }) => new Option(name, id)));
  if (place) place.value = state.placeId;
  document.title = state.title;
  document.querySelector('h1')?.replaceChildren(state.title);
  for (const pane of panes) pane.show(state);
  const arrived = state.people.at(-1);
  if (!arrived || arrived.name !== newcomer) return;
  newcomer = undefined;
  panes.findLast(({ element }) => element.offsetWidth > 0)?.become(arrived.id);
});

const form = document.querySelector<HTMLFormElement>('#add-person');
form?.addEventListener('submit', async (event) => {
  event.preventDefault();
  newcomer = `${new FormData(form).get('person')}`.trim();
  const { error } = await send({ kind: 'add-person', name: newcomer });
  status?.classList.toggle('problem', !!error);
  if (error) status?.replaceChildren(error);
  else form.reset();
});

const skip = document.querySelector<HTMLDetailsElement>('#skip');
for (const step of skip?.querySelectorAll('button') ?? []) {
  step.onclick = async () => {
    skip?.removeAttribute('open');
    await send({ kind: 'skip', ms: Number(step.value) * 60_000 });
  };
}

setInterval(() => refreshTimes(document), 1000);
