import type { Stats } from '../../app/records/stats.js';
import type { LifetimeStats, Tally } from '../../game/lifetime-stats.js';
import { sum } from '../../game/lists.js';
import { NEW_RATING } from '../../game/rating.js';
import { OPPONENT_NAMES } from '../../game/seat.js';
import type { Tell } from '../../game/tells.js';
import { words } from '../catalogue/index.js';
import { controlId } from '../ids.js';
import type { StatsPicture } from '../images/picture.js';
import { button, COLOURS, lines, type Message, notice, panel, row, small, withPicture } from '../message.js';
import { oneLine, plain } from '../plain.js';
import { ratingText } from './duel.js';
import { dotted, moveText, nameOf, rawName } from './parts.js';

const MOVES_SHOWN = 5;
const TELLS_SHOWN = 5;

const hasAny = (tally: Tally | undefined): tally is Tally => !!tally && tally.win + tally.loss + tally.draw > 0;

function moveShares(moves: LifetimeStats['moves']): StatsPicture['moves'] {
  const total = sum(moves.map(([, count]) => count));
  const shares = moves.map(([name, count]) => ({ name: oneLine(name), share: count / total }));
  if (shares.length <= MOVES_SHOWN) return shares;
  const rest = shares.splice(MOVES_SHOWN - 1);
  return [...shares, { name: words.stats.otherMoves, share: sum(rest.map(({ share }) => share)) }];
}

export function statsView({ person, career, rating, headToHead }: Stats, canAttach: boolean): Message {
  const say = words.stats;
  const moves = moveShares(career.moves);
  const shown = rating && ratingText(rating.value, rating.provisional);
  const rank = rating?.rank !== undefined && say.rank(rating.rank, rating.ranked);
  const text = lines(
    `### ${nameOf(person)}`,
    rating && shown ? dotted(say.rating(shown, rating.deviation), rank) : say.unrated,
    hasAny(career.people) && lines(say.people(career.people), say.streak(career.streak)),
    hasAny(headToHead) && say.headToHead(headToHead),
    ...OPPONENT_NAMES.map((name) => hasAny(career.ais[name]) && say.ai(name, career.ais[name])),
    hasAny(career.parties) && say.parties(career.parties),
    career.titles > 0 && say.titles(career.titles),
    moves.length > 0 && say.moves(moves.map(({ name, share }) => say.share(plain(name), share))),
  );
  const message = panel(COLOURS.open, text, row(button(words.buttons.tells, controlId('tells', person.id))));
  if (!canAttach) return message;
  const picture: StatsPicture = {
    kind: 'stats',
    player: { name: rawName(person), fallback: person.username },
    subtitle: dotted(say.matches(career.matches), rank),
    rating: shown,
    trail: career.trail.length > 0 ? [[0, NEW_RATING.value], ...career.trail] : [],
    moves,
    captions: { rating: say.ratingChart, noRating: say.noChart, moves: say.movesChart },
  };
  return withPicture(
    message,
    picture,
    say.alt(
      rawName(person),
      shown,
      moves.map(({ name, share }) => say.share(name, share)),
    ),
  );
}

export function tellsView(tells: Tell[]): Message {
  if (tells.length === 0) return notice(words.stats.noTells);
  const line = (tell: Tell): string => {
    const habit = 'move' in tell ? words.stats.playing(moveText('classic', tell.move)) : words.stats.shifts[tell.shift];
    return `- ${words.stats.tell(tell.situation, habit, tell.share, tell.times)}`;
  };
  return panel(
    COLOURS.open,
    lines(`### 🔍 ${words.stats.tellsTitle}`, ...tells.slice(0, TELLS_SHOWN).map(line), small(words.stats.tellsNote)),
  );
}
