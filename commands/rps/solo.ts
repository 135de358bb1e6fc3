/** A whole match against the AI, in one private message. */
import type { ShownProof } from '../../src/app/matches/proof.js';
import type { Translator } from '../../src/discord/translator.js';
import {
  button,
  COLOURS,
  dotted,
  lines,
  panel,
  relativeTime,
  row,
  small,
  type View,
} from '../../src/discord/ui/view.js';
import type { EndedMatch } from '../../src/game/match.js';
import type { MatchView } from '../../src/game/match-view.js';
import { predictability } from '../../src/game/predictability.js';
import { giveUp } from './buttons.js';
import { colourFor, headline, moveText, nameOf, recentRounds, scoreline, termsText } from './parts.js';
import { moveRows, yourPickText } from './picker.js';
import { share, soloRematch } from './rematch-buttons.js';
import { resumeEarlier } from './resume.js';

function verdict(t: Translator, match: EndedMatch): string {
  const found = predictability(match);
  if (found.verdict === 'too-few') return t('solo.tooFew', found);
  if (found.verdict === 'favourite') return t('solo.favourite', { ...found, move: moveText(match.rules, found.move) });
  return t(`solo.${found.verdict}`, found);
}

const facedMaster = ({ seats, rounds }: EndedMatch): boolean =>
  rounds.length > 0 && seats.some((seat) => seat.kind === 'ai' && seat.name === 'master');

export function soloView(t: Translator, view: MatchView, { hash, opened }: ShownProof, earlierMatch?: string): View {
  const proof = lines(opened && small(t('solo.opened', { text: opened })), hash && small(t('solo.sealed', { hash })));
  if (view.phase !== 'over') {
    const due = t('match.due', { time: relativeTime(view.deadline) });
    return panel(
      COLOURS.open,
      lines(`### ${scoreline(t, view)}`, small(dotted(termsText(t, view), due))),
      lines(recentRounds(t, view, 3), yourPickText(t, view)),
      ...moveRows(view),
      proof,
      row(
        button(t('buttons.forfeit'), giveUp.id(view.id)),
        ...(earlierMatch && view.rounds.length === 0
          ? [button(t('buttons.resume'), resumeEarlier.id(earlierMatch, view.id))]
          : []),
      ),
    );
  }
  return panel(
    colourFor(view, 0),
    lines(headline(t, view), small(termsText(t, view))),
    recentRounds(t, view),
    facedMaster(view) && `🧠 ${verdict(t, view)}`,
    proof,
    view.leaders.length > 0 &&
      row(button(t('buttons.rematch'), soloRematch.id(view.id), 'main'), button(t('buttons.share'), share.id(view.id))),
  );
}

export const sharedResult = (t: Translator, match: EndedMatch): View =>
  panel(
    colourFor(match, 0),
    lines(headline(t, match), small(dotted(nameOf(t, match.seats[0]), termsText(t, match)))),
    recentRounds(t, match),
  );
