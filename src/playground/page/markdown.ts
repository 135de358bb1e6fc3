import { h } from './dom.js';
import MarkdownIt from './markdown-it.js';
import type { Directory } from './protocol.js';

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const;

// Raw HTML is off, so tags show as text. Discord draws none of the rules that are disabled here.
const markdown = new MarkdownIt({ html: false, breaks: true }).disable([
  'image',
  'table',
  'hr',
  'lheading',
  'code',
  'entity',
  'reference',
]);

// Discord's own additions: mentions, timestamps, and lines of small print.
markdown.inline.ruler.before('autolink', 'tag', (state, silent) => {
  const [whole, user, seconds, style] =
    /^<(?:(?:@[!&]?|#)(\d+)|t:(\d+)(?::(\w))?)>/.exec(state.src.slice(state.pos)) ?? [];
  if (!whole) return false;
  if (!silent)
    state.push('tag', '', 0).content = user
      ? `data-user="${user}"`
      : `data-time="${seconds}" data-style="${style ?? 'f'}"`;
  state.pos += whole.length;
  return true;
});
markdown.inline.ruler.before('autolink', 'command', (state, silent) => {
  const [whole, path] = /^<\/([\w -]+):\d+>/.exec(state.src.slice(state.pos)) ?? [];
  if (!whole) return false;
  if (!silent) state.push('command', '', 0).content = `/${path}`;
  state.pos += whole.length;
  return true;
});
markdown.inline.ruler.before('text', 'spoiler', (state, silent) => {
  const [whole, hidden = ''] = /^\|\|(.+?)\|\|/.exec(state.src.slice(state.pos)) ?? [];
  if (!whole) return false;
  if (!silent) state.push('spoiler', '', 0).content = hidden;
  state.pos += whole.length;
  return true;
});
markdown.renderer.rules.spoiler = (tokens, index) =>
  `<span class="spoiler" tabindex="0">${markdown.renderInline(tokens[index]?.content ?? '')}</span>`;
markdown.renderer.rules.command = (tokens, index) =>
  `<button type="button" class="command">${tokens[index]?.content}</button>`;
markdown.renderer.rules.tag = (tokens, index) => `<span ${tokens[index]?.content}></span>`;
markdown.block.ruler.before(
  'list',
  'small',
  (state, line, _end, silent) => {
    const text = state.src.slice(state.bMarks[line], state.eMarks[line]);
    if (silent || !text.startsWith('-# ')) return text.startsWith('-# ');
    state.push('paragraph_open', 'p', 1).attrSet('class', 'small');
    Object.assign(state.push('inline', '', 0), { content: text.slice(3), children: [] });
    state.push('paragraph_close', 'p', -1);
    state.line = line + 1;
    return true;
  },
  { alt: ['paragraph', 'list', 'blockquote'] },
);

let skippedMs = 0;

export function setTime(now: number): void {
  skippedMs = now - Date.now();
  refreshTimes(document);
}

export function refreshTimes(root: ParentNode): void {
  for (const element of root.querySelectorAll<HTMLElement>('[data-time]')) {
    const time = Number(element.dataset.time);
    const seconds = time - (Date.now() + skippedMs) / 1000;
    const [unit, length] = UNITS.find(([, size]) => Math.abs(seconds) >= size) ?? UNITS[3];
    // Discord draws times in the language of whoever is looking.
    const locale = element.closest<HTMLElement>('[lang]')?.lang;
    const text =
      element.dataset.style === 'R'
        ? new Intl.RelativeTimeFormat(locale).format(Math.round(seconds / length), unit)
        : new Date(time * 1000).toLocaleString(locale, { dateStyle: 'long', timeStyle: 'short' });
    if (element.textContent !== text) element.textContent = text;
  }
}

export function renderText(text: string, { people, crowd, roles, channels }: Directory): HTMLElement {
  const element = h('div', { className: 'text', innerHTML: markdown.render(text) });
  for (const mention of element.querySelectorAll<HTMLElement>('[data-user]')) {
    const isIt = ({ id }: { id: string }): boolean => id === mention.dataset.user;
    const channel = channels.find(isIt);
    mention.textContent = channel
      ? `#${channel.name}`
      : `@${[...people, ...crowd, ...roles].find(isIt)?.name ?? 'unknown'}`;
  }
  for (const link of element.querySelectorAll('a')) Object.assign(link, { target: '_blank', rel: 'noreferrer' });
  refreshTimes(element);
  return element;
}
