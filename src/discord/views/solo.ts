import type { ShownProof } from '../../app/matches/proof.js';
import type { EndedMatch } from '../../game/match.js';
import type { MatchView } from '../../game/match-view.js';
import { predictability } from '../../game/predictability.js';
import { words } from '../catalogue/index.js';
import { controlId } from '../ids.js';
import { button, COLOURS, lines, type Message, panel, relativeTime, row, small } from '../message.js';
import { colourFor } from './duel.js';
import { dotted, headline, moveRows, moveText, nameOf, recentRounds, scoreline, termsText } from './parts.js';

function verdict(match: EndedMatch): string {
  const found = predictability(match);
  if (found.verdict === 'too-few') return words.solo.tooFew(found.rounds);
  if (found.verdict === 'favourite')
    return words.solo.favourite(moveText(match.rules, found.move), found.times, found.rounds);
  return words.solo[found.verdict](found.beaten, found.rounds);
}

const facedMaster = ({ seats, rounds }: EndedMatch): boolean =>
  rounds.length > 0 && seats.some((seat) => seat.kind === 'ai' && seat.name === 'master');

/** A whole match against the AI, in one private message. */
export function soloView(view: MatchView, { hash, opened }: ShownProof): Message {
  const proof = lines(opened && small(words.solo.opened(opened)), hash && small(words.solo.sealed(hash)));
  if (view.phase !== 'over') {
    return panel(
      COLOURS.open,
      lines(`### ${scoreline(view)}`, small(dotted(termsText(view), words.match.due(relativeTime(view.deadline))))),
      lines(recentRounds(view, 3), `**${words.match.yourPick(view.rounds.length + 1)}**`),
      ...moveRows(view),
      proof,
      row(button(words.buttons.forfeit, controlId('give-up', view.id))),
    );
  }
  const again = row(
    button(words.buttons.rematch, controlId('solo-rematch', view.id), 'main'),
    button(words.buttons.share, controlId('share', view.id)),
  );
  return panel(
    colourFor(view, 0),
    lines(headline(view), small(termsText(view))),
    recentRounds(view),
    facedMaster(view) && `🧠 ${verdict(view)}`,
    proof,
    view.leaders.length > 0 && again,
  );
}

export const sharedResult = (match: EndedMatch): Message =>
  panel(
    colourFor(match, 0),
    lines(headline(match), small(dotted(nameOf(match.seats[0]), termsText(match)))),
    recentRounds(match),
  );
