import { localised } from './command-line.js';
import { Composer } from './composer.js';
import { h } from './dom.js';
import { refreshTimes } from './markdown.js';
import { renderMessage } from './message.js';
import { showModal } from './modal.js';
import type { Answer, PageMessage, PageState, Person, PersonAction } from './protocol.js';
import { send } from './server.js';

/** The channel as one person sees it. */
export class Pane {
  readonly element = h('section', { className: 'pane' });
  private readonly who = h('select', { onchange: () => this.become(this.who.value) });
  private readonly admin = h('input', {
    type: 'checkbox',
    onchange: () => void this.act({ kind: 'admin', isAdmin: this.admin.checked }),
  });
  private readonly language = h('select', {
    ariaLabel: 'Language',
    className: 'language',
    onchange: () => void this.act({ kind: 'locale', locale: this.language.value }),
  });
  private readonly roles = h('small');
  private readonly ideas = h('div', { className: 'ideas stack' });
  private readonly ideasMenu = h('details', { open: true }, h('summary', {}, 'Things to try'), this.ideas);
  private readonly messages = h('div', {
    role: 'log',
    onclick: ({ target }: Event) => {
      if (target instanceof HTMLElement && target.matches('.command')) this.composer.begin(`${target.textContent} `);
    },
  });
  private readonly problem = h('p', { className: 'problem', role: 'alert' });
  private readonly composer: Composer;
  private readonly contents = new Map<string, { edits: number; element: HTMLElement }>();
  /** Who the shown messages were drawn for. */
  private drawnFor = '';
  private state: PageState = {
    places: [],
    placeId: '',
    roles: [],
    channels: [],
    now: 0,
    title: '',
    languages: {},
    people: [],
    crowd: [],
    crowdSize: 0,
    commands: [],
    messages: [],
    ideas: [],
  };
  private userId = '';

  constructor(
    private readonly position: number,
    private readonly neighbour: () => Person | undefined,
  ) {
    this.userId = sessionStorage.getItem(`seen-by-${position}`) ?? '';
    this.composer = new Composer(`suggestions-${position}`, {
      commands: () => this.state.commands.map((command) => localised(command, this.person?.locale ?? '')),
      isAdmin: () => this.person?.isAdmin ?? false,
      directory: () => this.state,
      act: (action) => this.act(action),
      ask: (action) => send({ ...action, userId: this.userId }),
      complain: (problem) => this.problem.replaceChildren(problem),
    });
    this.element.append(
      h(
        'header',
        {},
        h('label', {}, 'Seen by ', this.who),
        this.roles,
        this.language,
        h('label', {}, this.admin, ' Admin'),
      ),
      this.ideasMenu,
      h('div', { className: 'scroller' }, this.messages),
      this.problem,
      this.composer.element,
    );
  }

  get person(): Person | undefined {
    return this.state.people.find(({ id }) => id === this.userId);
  }

  focus(): void {
    this.composer.input.focus();
  }

  become(userId: string): void {
    this.userId = userId;
    sessionStorage.setItem(`seen-by-${this.position}`, userId);
    this.problem.replaceChildren();
    this.show(this.state);
  }

  show(state: PageState): void {
    const humans = state.people.filter(({ isBot }) => !isBot);
    // The ideas fold away when a message needs the room, and stay one press away.
    if (state.messages.length > this.state.messages.length) this.ideasMenu.open = false;
    this.state = state;
    const person = this.person ?? humans[this.position];
    if (!person) return;
    this.userId = person.id;
    if (this.who.length !== humans.length)
      this.who.replaceChildren(...humans.map(({ id, name }) => h('option', { value: id }, name)));
    this.who.value = person.id;
    if (this.language.length === 0)
      this.language.append(...Object.entries(state.languages).map(([value, name]) => h('option', { value }, name)));
    this.language.value = person.locale;
    this.messages.lang = person.locale;
    this.roles.replaceChildren(person.roles.map((name) => `@${name}`).join(' '));
    this.admin.checked = person.isAdmin;
    this.element.ariaLabel = `${person.name}'s view`;
    this.composer.input.ariaLabel = `Message as ${person.name}`;
    if (this.drawnFor !== `${person.id} ${person.isAdmin} ${person.locale}`) {
      this.drawnFor = `${person.id} ${person.isAdmin} ${person.locale}`;
      this.contents.clear();
      this.messages.replaceChildren();
      this.showIdeas(humans.filter((other) => other !== person));
    }
    this.showMessages(state.messages.filter(({ onlyFor = person.id }) => onlyFor === person.id));
    refreshTimes(this.messages);
  }

  private showIdeas(others: Person[]): void {
    const other = others.find(({ id }) => id === this.neighbour()?.id) ?? others[0];
    const buttons = this.state.ideas.map((idea) => {
      const line = idea.line.replace('@other', () => `@${other?.name}`);
      return h(
        'button',
        { type: 'button', onclick: () => void this.composer.send(line) },
        h('code', {}, line),
        h('small', {}, idea.why),
      );
    });
    this.ideas.replaceChildren(...buttons);
  }

  /** Only what has changed is drawn again, so that focus and open menus elsewhere survive. */
  private showMessages(messages: PageMessage[]): void {
    const focused = document.activeElement;
    for (const [id, { element }] of this.contents) {
      if (messages.some((message) => message.id === id)) continue;
      element.remove();
      this.contents.delete(id);
    }
    for (const [index, message] of messages.entries()) {
      const old = this.contents.get(message.id);
      if (old?.edits === message.edits) continue;
      const element = this.render(message);
      this.contents.set(message.id, { edits: message.edits, element });
      if (old) old.element.replaceWith(element);
      // Only the latest messages are shown, so removing one can bring back an older one.
      else this.messages.insertBefore(element, this.messages.children[index] ?? null);
      if (old?.element.contains(focused)) {
        const buttons = [...element.querySelectorAll<HTMLElement>('.button:enabled')];
        (buttons.find(({ textContent }) => textContent === focused?.textContent) ?? element).focus({
          preventScroll: true,
        });
      }
    }
  }

  private render(message: PageMessage): HTMLElement {
    const messageId = message.id;
    const press = (customId: string, values?: string[]): void =>
      void this.act({ kind: 'press', messageId, customId, values });
    const element = renderMessage(
      { ...this.state, message, press },
      this.userId,
      () => void this.act({ kind: 'remove', messageId }),
    );
    return Object.assign(element, { tabIndex: -1 });
  }

  private async act(action: PersonAction): Promise<Answer> {
    this.problem.replaceChildren();
    const answer = await send({ ...action, userId: this.userId });
    if (answer.error) this.problem.replaceChildren(answer.error);
    else if (action.kind === 'command' || action.kind === 'say') this.messages.closest('.scroller')?.scrollTo(0, 0);
    if (answer.modal) showModal(answer.modal, (fields) => void this.act({ kind: 'submit', fields }));
    return answer;
  }
}
