import {
  commandSuggestions,
  knownChoices,
  optionSuggestions,
  readLine,
  type Suggestion,
  valuesOf,
} from './command-line.js';
import { h } from './dom.js';
import type { Answer, Directory, PageCommand, PersonAction } from './protocol.js';

export interface Author {
  commands(): PageCommand[];
  directory(): Directory;
  isAdmin(): boolean;
  /** Acts, and shows any error. */
  act(action: PersonAction): Promise<Answer>;
  ask(action: PersonAction): Promise<Answer>;
  complain(problem: string): void;
}

/** The message box. It offers commands, then their options, then each option's values. */
export class Composer {
  readonly input = h('input', {
    role: 'combobox',
    ariaAutoComplete: 'list',
    placeholder: 'Type / for commands',
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: false,
  });
  readonly element: HTMLElement;
  private readonly list = h('div', {
    role: 'listbox',
    ariaLabel: 'Suggestions',
    className: 'suggestions',
    tabIndex: -1,
  });
  private suggestions: Suggestion[] = [];
  private active = -1;

  constructor(
    id: string,
    private readonly author: Author,
  ) {
    this.list.id = id;
    this.input.setAttribute('aria-controls', id);
    this.input.oninput = () => void this.suggest();
    this.input.onblur = () => this.offer([]);
    this.input.onkeydown = (event) => this.onKey(event);
    // Pressing on the list must not take the focus from the box.
    this.list.onmousedown = (event) => event.preventDefault();
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      void this.send(this.input.value);
    };
    this.element = h(
      'form',
      { className: 'composer', onsubmit },
      this.list,
      this.input,
      h('button', { className: 'button primary' }, 'Send'),
    );
    this.offer([]);
  }

  async send(text: string): Promise<void> {
    const { author } = this;
    const line = text.trim();
    const typed = readLine(line, author.commands());
    this.offer([]);
    if (line.startsWith('/') && !typed) return author.complain('That is not a whole command. Type / to see them.');
    if (typed?.command.isForAdmins && !author.isAdmin())
      return author.complain('That command is for admins: tick Admin above.');
    if (typed?.stray) return author.complain(`"${typed.stray}" is not an option. Options are written name:value.`);
    if (line === '') return;
    this.input.value = '';
    const { error } = await author.act(
      typed
        ? { kind: 'command', path: typed.command.path, values: valuesOf(typed, author.directory()) }
        : { kind: 'say', text: line },
    );
    if (error) this.input.value ||= text;
  }

  begin(line: string): void {
    this.input.focus();
    this.choose({ label: line, line });
  }

  private onKey(event: KeyboardEvent): void {
    const { length } = this.suggestions;
    const step = { ArrowDown: this.active + 1, ArrowUp: Math.max(0, this.active) + length - 1 }[event.key];
    const chosen =
      this.suggestions[
        event.key === 'Tab' && !event.shiftKey ? Math.max(0, this.active) : event.key === 'Enter' ? this.active : -1
      ];
    if (event.key === 'Escape') this.offer([]);
    else if (step !== undefined && length > 0) this.offer(this.suggestions, step % length);
    else if (chosen) this.choose(chosen);
    else return;
    event.preventDefault();
  }

  private choose({ line }: Suggestion): void {
    this.input.value = line;
    void this.suggest();
  }

  private async suggest(): Promise<void> {
    const line = this.input.value;
    this.active = -1;
    const suggestions = line.startsWith('/') ? await this.suggestionsFor(line) : [];
    if (this.input.value !== line || document.activeElement !== this.input) return;
    // Enter finishes a half-typed word, and sends a line that is whole.
    const isWhole =
      line.endsWith(' ') ||
      suggestions.some((suggestion) => suggestion.line.trim().toLowerCase() === line.toLowerCase());
    this.offer(suggestions, isWhole ? -1 : 0);
  }

  private async suggestionsFor(line: string): Promise<Suggestion[]> {
    const { author } = this;
    const typed = readLine(line, author.commands());
    if (!typed || line.length <= typed.command.path.length + 1)
      return commandSuggestions(
        line,
        author.commands().filter(({ isForAdmins }) => !isForAdmins || author.isAdmin()),
      );
    const last = typed.given.at(-1);
    if (!last) return optionSuggestions(line, typed);
    const { option, text, start } = last;
    const options = /\S /.test(text) ? optionSuggestions(line, typed) : [];
    if (options.length > 0 && line.endsWith(' ')) return options;
    const choices = option.autocomplete
      ? ((
          await author.ask({
            kind: 'command',
            path: typed.command.path,
            values: { [option.name]: text.trim() },
            focused: option.name,
          })
        ).choices ?? [])
      : knownChoices(option, text, author.directory());
    const isFreeText = !option.autocomplete && !option.choices && option.type === 3;
    return [
      ...choices.map(({ name, value }) => ({ label: name, line: `${line.slice(0, start)}${value} ` })),
      ...(isFreeText ? [] : options),
    ];
  }

  private offer(suggestions: Suggestion[], active = -1): void {
    const { list, input } = this;
    this.suggestions = suggestions;
    this.active = active;
    list.replaceChildren(
      ...suggestions.map((suggestion, index) =>
        h(
          'div',
          {
            role: 'option',
            id: `${list.id}-${index}`,
            ariaSelected: `${index === active}`,
            onclick: () => this.choose(suggestion),
          },
          h('b', {}, suggestion.label),
          suggestion.detail && h('small', {}, suggestion.detail),
        ),
      ),
    );
    list.hidden = suggestions.length === 0;
    input.ariaExpanded = `${!list.hidden}`;
    input.setAttribute('aria-activedescendant', list.children[active]?.id ?? '');
    list.children[active]?.scrollIntoView({ block: 'nearest' });
  }
}
