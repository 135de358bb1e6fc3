/** Each mode draws its own messages, from what this file lets it see. */

import type { Settlement, StoredMatch } from '../../src/app/active-games/games.js';
import { drawnFrom } from '../../src/discord/delivery/message-contents.js';
import type { GameViews } from '../../src/discord/delivery/views.js';
import { type Translator, translatorFor } from '../../src/discord/translator.js';
import { type View, withNote } from '../../src/discord/ui/view.js';
import type { EndedMatch, MatchTerms, Moves } from '../../src/game/match/match.js';
import { type MatchView, viewOf } from '../../src/game/match/match-view.js';
import type { Mode, ModeKind, ModeOf } from '../../src/game/match/modes.js';
import { NEXT_STEPS, type NextStep } from '../../src/game/match/next-step.js';
import { seatOf, userIds } from '../../src/game/match/seat.js';
import { countdownFor } from '../../src/game/match/turn.js';
import type { MoveId } from '../../src/game/rules/ruleset.js';
import { asSettled } from './ratings.js';

/** The part of a match that anyone may see, and for a picker, its reader's own pick. */
export interface VisibleMatch<Own extends Mode = Mode>
  extends Pick<StoredMatch, 'headToHead' | 'earlier' | 'isRemembered'> {
  view: MatchView;
  mode: Own;
  /** The reader's, or -1. */
  seat: number;
  ownPick?: MoveId;
  /** From the two players' earlier matches. Only they are shown these. */
  earlierRounds?: Moves[];
  settlement?: Settlement;
  isShared?: boolean;
  /** What an ending suggests to the reader, or on a card, to its players. */
  next?: NextStep;
  /** Whether a puzzle's rule changes halfway. */
  switchesRule?: boolean;
}

export interface ModeViews<Own extends Mode = Mode> {
  picker(t: Translator, visible: VisibleMatch<Own>): View;
  card?(t: Translator, visible: VisibleMatch<Own>): View;
  title?(t: Translator, terms: MatchTerms): string;
  /** The post that tells these seats of the ending, where that is not the card. */
  ending?(t: Translator, match: EndedMatch, seats: number[]): View;
}

export type AllModeViews = { [Kind in ModeKind]: ModeViews<ModeOf<Kind>> };

export const viewFor = (stored: StoredMatch, reader?: string): MatchView =>
  viewOf(stored.match, {
    countdown: countdownFor(stored, reader),
    pausedUntil: stored.turn.pausedUntil,
    canPing: stored.delivery.canPost,
  });

function visibleTo(stored: StoredMatch, reader?: string): VisibleMatch {
  const { match, settlement, shared: isShared, headToHead, earlier, isRemembered, nextSteps } = stored;
  const seat = seatOf(match.seats, reader ?? '');
  return {
    view: viewFor(stored, reader),
    mode: match.mode,
    seat,
    ownPick: (match.phase !== 'over' && match.picks[seat]) || undefined,
    next: (reader ? nextSteps?.[seat] : NEXT_STEPS.find((step) => nextSteps?.includes(step))) ?? undefined,
    earlierRounds: seat < 0 ? undefined : stored.earlierRounds,
    switchesRule: !!stored.puzzle?.later,
    settlement,
    isShared,
    headToHead,
    earlier,
    isRemembered,
  };
}

export interface MatchViews extends Pick<GameViews, 'pickerOf' | 'pastView' | 'titleOf'> {
  cardOf(stored: StoredMatch): View;
  endingOf(t: Translator, stored: StoredMatch, seats: number[]): View;
}

export function matchViews(modes: AllModeViews): MatchViews {
  const viewsOf = ({ mode }: MatchTerms): ModeViews => modes[mode.kind];

  function cardOf(stored: StoredMatch): View {
    const card = viewsOf(stored.match).card?.(translatorFor(stored.language), visibleTo(stored));
    if (!card) throw new Error(`A ${stored.match.mode.kind} match has no card.`);
    const awaited = stored.match.phase === 'waiting' ? userIds([stored.match.invited]) : [];
    return drawnFrom(stored, { ...card, awaited });
  }

  return {
    cardOf,
    pickerOf(t, stored, userId) {
      const { match, opener, ignored } = stored;
      const picker = viewsOf(match).picker(t, visibleTo(stored, userId));
      // The note stays for the whole match, so that the buttons do not move.
      const hasNote = opener === userId && match.phase !== 'over';
      const note = hasNote && ignored?.map((option) => t('match.ignored', { option })).join(' ');
      return drawnFrom(stored, note ? withNote(picker, note) : picker);
    },
    pastView(t, { match, result }, userId) {
      const { shared, language } = result;
      const settlement = asSettled(result);
      const visible = {
        view: match,
        mode: match.mode,
        seat: seatOf(match.seats, userId ?? ''),
        settlement,
        isShared: shared,
        next: 'puzzle' as const,
      };
      return userId ? viewsOf(match).picker(t, visible) : viewsOf(match).card?.(translatorFor(language), visible);
    },
    titleOf: (t, terms) => viewsOf(terms).title?.(t, terms),
    endingOf: (t, stored, seats) =>
      (stored.match.phase === 'over' && viewsOf(stored.match).ending?.(t, stored.match, seats)) || cardOf(stored),
  };
}
