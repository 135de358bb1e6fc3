import { attachment, renderComponent, type Surroundings } from './components.js';
import { h } from './dom.js';
import { renderText } from './markdown.js';

const LOADING = 1 << 7;
const COMPONENTS_V2 = 1 << 15;

export function renderMessage(around: Surroundings, viewerId: string, remove: () => void): HTMLElement {
  const { message, people } = around;
  const { command, content, flags, onlyFor } = message;
  const personOf = (id: string): Surroundings['people'][number] | undefined =>
    people.find((person) => person.id === id);
  const author = personOf(message.authorId);
  const removal = (label: string): HTMLElement =>
    h('button', { type: 'button', className: 'link', onclick: remove }, label);
  return h(
    'article',
    { className: `message stack${onlyFor ? ' private' : ''}${message.pings.includes(viewerId) ? ' pinged' : ''}` },
    h(
      'header',
      {},
      h('b', {}, author?.name),
      author?.isBot && h('span', { className: 'badge' }, 'APP'),
      command && h('small', {}, `${personOf(command.userId)?.name} used ${command.name}`),
      !onlyFor && personOf(viewerId)?.isAdmin && removal('Delete'),
    ),
    (flags & LOADING) !== 0 && h('p', {}, `${author?.name} is thinking…`),
    content !== '' && renderText(content, around),
    ...(flags & COMPONENTS_V2 ? [] : message.files.map(attachment)),
    ...message.components.map((component) => renderComponent(component, around)),
    onlyFor && h('footer', {}, 'Only you can see this · ', removal('Dismiss message')),
  );
}
