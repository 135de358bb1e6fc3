import { bold, subtext } from 'discord.js';
import type { Stats } from '../../src/app/records/stats.js';
import type { Translator } from '../../src/discord/translator.js';
import { clip, plain } from '../../src/discord/ui/user-text.js';
import { button, COLOURS, dotted, lines, panel, row, type View, withPicture } from '../../src/discord/ui/view.js';
import { OPPONENT_NAMES } from '../../src/game/match/seat.js';
import type { MoveCount, Tally } from '../../src/game/ratings/lifetime-stats.js';
import { isBuiltIn } from '../../src/game/rules/rulesets.js';
import { RUNGS } from '../../src/game/solo/ladder.js';
import { characterName } from '../match/characters.js';
import { builtInMoveName, nameOf, rawName } from '../match/names.js';
import { TIER_EMOJI } from '../match/ratings.js';
import { badgeText, byRules, hasAny, playerCard, rankText, standingText, throwsIn } from './card.js';
import { tells } from './tells.js';

const MOVES_SHOWN = 5;
const RULESETS_SHOWN = 4;
const MAX_ALT = 1000;

const withoutMarkdown = (line: string): string => line.replace(/^-# |\*\*|\\(.)/g, '$1');

function moveShares(t: Translator, moves: MoveCount[]): string {
  const shown = moves.length > MOVES_SHOWN ? moves.slice(0, MOVES_SHOWN - 1) : moves;
  const share = (move: string, count: number): string => t('stats.share', { move, share: count / throwsIn(moves) });
  const shares = dotted(
    ...shown.map(({ id, name, count }) => share(name ? plain(name) : builtInMoveName(t, id), count)),
    shown !== moves && share(t('stats.otherMoves'), throwsIn(moves) - throwsIn(shown)),
  );
  const rules = moves[0]?.rules;
  if (rules === undefined) return t('stats.earlierMoves', { shares });
  return t('stats.moves', { rules: isBuiltIn(rules) ? rules : plain(rules), shares });
}

function headToHeadText(t: Translator, { person, headToHead }: Stats): string | false {
  if (!hasAny(headToHead?.tally)) return false;
  const { win, loss, draw } = headToHead.tally;
  const names = [nameOf(t, headToHead.person), nameOf(t, person)];
  const [first = '', second = ''] = win < loss ? names.reverse() : names;
  const score = `${Math.max(win, loss)}–${Math.min(win, loss)}`;
  return `⚔️ ${t(win === loss ? 'stats.level' : 'stats.leads', { first, second, score, draw })}`;
}

export function statsView(t: Translator, stats: Stats, canAttach: boolean): View {
  const { person, lifetime, streak, rating } = stats;
  const record = (key: 'people' | 'ai' | 'parties', tally: Tally | undefined, name = ''): string | false =>
    hasAny(tally) && t(`stats.${key}`, { name, record: t('stats.record', tally) });
  const standing = standingText(t, stats);
  const season = lines(
    `### ${nameOf(t, person)}`,
    dotted(bold(rating?.tier ? `${TIER_EMOJI[rating.tier]} ${standing}` : standing), rankText(t, stats)),
    hasAny(lifetime.people) && t('stats.streak', { ...streak }),
    headToHeadText(t, stats),
  );
  const allTime = lines(
    subtext(t('stats.allTime')),
    record('people', lifetime.people),
    lifetime.streak.best > streak.best && t('stats.bestStreak', { best: lifetime.streak.best }),
    ...OPPONENT_NAMES.map((ai) => record('ai', lifetime.ais[ai], characterName(t, ai))),
    record('parties', lifetime.parties),
    badgeText(t, stats),
    stats.puzzleRun > 0 && `${bold(t('stats.card.puzzleRun'))} 🔥 ${stats.puzzleRun}`,
    stats.rungsCleared > 0 && t('stats.ladder', { cleared: stats.rungsCleared, rungs: RUNGS.length }),
    lifetime.titles > 0 && t('stats.titles', { titles: lifetime.titles }),
    !!lifetime.royalesWon && `${bold(t('stats.card.royales'))} ⚡ ${lifetime.royalesWon}`,
    ...byRules(lifetime.moves)
      .slice(0, RULESETS_SHOWN)
      .map((moves) => moveShares(t, moves)),
  );
  const controls = [row(button(t('buttons.tells'), tells.id(person.id))), subtext(t('stats.tellsMeaning'))];
  const asText = panel(COLOURS.open, season, allTime, ...controls);
  if (!canAttach) return asText;
  const drawing = { module: '#commands/rps-stats/picture.js', data: playerCard(t, stats), language: t.language };
  const [, ...facts] = lines(season, allTime).split('\n').map(withoutMarkdown);
  const alt = clip(t('stats.alt', { name: rawName(t, person), facts: dotted(...facts) }), MAX_ALT);
  // The record against whoever asked is the one thing that the picture does not show.
  return withPicture(panel(COLOURS.open, headToHeadText(t, stats), ...controls), drawing, alt, asText, 0);
}
