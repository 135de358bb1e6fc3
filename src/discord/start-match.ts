import type { User } from 'discord.js';
import { openDuel, openSolo } from '../app/matches/open.js';
import { type Choices, choose } from '../app/settings/settings.js';
import type { Person } from '../game/seat.js';
import { presentOpened } from './present.js';
import { type Handled, type Request, whyNotPublic } from './request.js';

export type Against = { user: User; person: Person } | 'anyone' | 'bot';

/** What `/rps` and "Challenge to RPS" both do. */
export async function startMatch(request: Request, against: Against, choices: Choices): Handled {
  const { app, caller, interaction } = request;
  const named = typeof against === 'string' ? undefined : against;
  const isSolo = against === 'bot' || named?.user.id === interaction.client.user.id;
  const objection = isSolo ? undefined : named?.user.bot ? 'challenge-bot' : whyNotPublic(request);
  if (objection) return objection;
  const chosen = await choose(app, caller.place, choices);
  if (typeof chosen === 'string') return chosen;
  return presentOpened(
    request,
    await (isSolo ? openSolo(app, caller, chosen) : openDuel(app, caller, chosen, named?.person)),
  );
}
