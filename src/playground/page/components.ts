import type {
  APIButtonComponent,
  APIChannelSelectComponent,
  APIComponentInMessageActionRow,
  APIMessageTopLevelComponent,
  APIStringSelectComponent,
  APIThumbnailComponent,
  APIUserSelectComponent,
} from 'discord-api-types/v10';
import { h } from './dom.js';
import { renderText } from './markdown.js';
import type { Directory, PageMessage } from './protocol.js';

type Component = APIMessageTopLevelComponent | APIComponentInMessageActionRow | APIThumbnailComponent;

export interface Surroundings extends Directory {
  message: PageMessage;
  press(customId: string, values?: string[]): void;
}

const BUTTON_STYLES = ['', 'primary', 'secondary', 'success', 'danger', 'secondary'];

function button(component: APIButtonComponent, { press }: Surroundings): HTMLElement {
  if ('sku_id' in component) return h('span');
  const className = `button ${BUTTON_STYLES[component.style]}`;
  const face = [component.emoji?.name && h('span', { ariaHidden: 'true' }, component.emoji.name), component.label];
  if ('url' in component)
    return h(
      'a',
      { className, href: /^https?:/.test(component.url) ? component.url : '#', target: '_blank', rel: 'noreferrer' },
      ...face,
    );
  return h(
    'button',
    { className, type: 'button', disabled: component.disabled, onclick: () => press(component.custom_id) },
    ...face,
  );
}

/** A list of buttons rather than a `<select>`, whose arrow keys would choose each option in passing. */
function select(
  component: APIStringSelectComponent | APIUserSelectComponent | APIChannelSelectComponent,
  { people, channels, press }: Surroundings,
): HTMLElement {
  const options =
    'options' in component
      ? component.options
      : (component.type === 8 ? channels : people).map(({ id, name }) => ({
          label: name,
          value: id,
          description: undefined,
        }));
  const chosen = 'options' in component ? component.options.find((option) => option.default) : undefined;
  const menu = h(
    'details',
    { className: 'select', inert: component.disabled },
    h('summary', {}, chosen?.label ?? component.placeholder ?? 'Make a selection'),
  );
  for (const { label, value, description } of options) {
    const onclick = (): void => {
      menu.open = false;
      press(component.custom_id, [value]);
    };
    menu.append(h('button', { type: 'button', onclick }, label, description && h('small', {}, description)));
  }
  return menu;
}

const fileAt = (url: string, { message }: Surroundings): PageMessage['files'][number] | undefined =>
  message.files.find(({ name }) => url === `attachment://${name}`);

const image = (src: string, alt?: string | null): HTMLElement =>
  h('a', { className: 'picture', href: src, target: '_blank' }, h('img', { src, alt: alt ?? '' }));

function picture(
  { media, description }: Pick<APIThumbnailComponent, 'media' | 'description'>,
  around: Surroundings,
): HTMLElement {
  const src = fileAt(media.url, around)?.url;
  return src ? image(src, description) : h('p', {}, description ?? media.url);
}

const fileLink = ({ name, size, url }: PageMessage['files'][number]): HTMLElement =>
  h('a', { className: 'file', href: url, download: name }, name, h('small', {}, `${Math.ceil(size / 1000)} kB`));

/** Without Components V2, a message shows its pictures and lists its other files. */
export const attachment = (file: PageMessage['files'][number]): HTMLElement =>
  file.name.endsWith('.png') ? image(file.url, file.description) : fileLink(file);

/** The numbers are Discord's component types: the page cannot load the package that names them. */
export function renderComponent(component: Component, around: Surroundings): HTMLElement {
  const group = (className: string, inner: readonly Component[]): HTMLElement =>
    h('div', { className }, ...inner.map((child) => renderComponent(child, around)));
  switch (component.type) {
    case 1:
      return group('row', component.components);
    case 2:
      return button(component, around);
    case 3:
    case 5:
    case 8:
      return select(component, around);
    case 9:
      return h(
        'div',
        { className: 'section' },
        group('stack', component.components),
        renderComponent(component.accessory, around),
      );
    case 10:
      return renderText(component.content, around);
    case 11:
      return picture(component, around);
    case 12:
      return h('div', { className: 'stack' }, ...component.items.map((item) => picture(item, around)));
    case 13: {
      const file = fileAt(component.file.url, around);
      return file ? fileLink(file) : h('span');
    }
    case 14:
      return h('hr');
    case 17: {
      const container = group('container stack', component.components);
      if (component.accent_color != null)
        container.style.borderLeftColor = `#${component.accent_color.toString(16).padStart(6, '0')}`;
      return container;
    }
    default:
      return h('p', {}, `A component of type ${component.type}`);
  }
}
