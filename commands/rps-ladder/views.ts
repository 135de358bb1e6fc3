import { bold, subtext } from 'discord.js';
import type { Translator } from '../../src/discord/translator.js';
import { button, COLOURS, dotted, lines, menu, panel, row, rowOf, type View } from '../../src/discord/ui/view.js';
import { at } from '../../src/game/lists.js';
import { type EndedMatch, leadOf } from '../../src/game/match/match.js';
import type { MatchView, OpenView } from '../../src/game/match/match-view.js';
import type { ModeOf } from '../../src/game/match/modes.js';
import { HINT_AFTER_FAILURES, type LadderProgress, RUNGS } from '../../src/game/solo/ladder.js';
import { giveUp, soloMove } from '../match/buttons.js';
import { characterName, remarkOf } from '../match/characters.js';
import type { ModeViews, VisibleMatch } from '../match/mode-views.js';
import { NEXT_STEP_IDS, nextStepButton } from '../match/next-step.js';
import { moveRows, prompt } from '../match/picker.js';
import { openProof } from '../match/proof.js';
import { recentRounds } from '../match/recent-rounds.js';
import { climb, replay } from './buttons.js';

const rungName = (t: Translator, rung: number): string =>
  t('ladder.rung', { rung: rung + 1, name: characterName(t, at(RUNGS, rung).ai) });

const hintText = (t: Translator, rung: number, failures: number): string | false =>
  failures >= HINT_AFTER_FAILURES && `💡 ${t(`ladder.hints.${at(RUNGS, rung).ai}`)}`;

export function ladderView(t: Translator, { cleared, tries }: LadderProgress, isTrying: boolean): View {
  const rungs = RUNGS.map(({ ai }, rung) => {
    if (rung > cleared) return subtext(`🔒 ${characterName(t, ai)}`);
    const count = !!tries[rung] && t('ladder.tries', { tries: tries[rung] });
    return dotted(rung < cleared ? `✅ ${characterName(t, ai)}` : `▶️ ${bold(characterName(t, ai))}`, count);
  });
  const next = RUNGS[cleared];
  const done = RUNGS.slice(0, cleared).map((_, rung) => ({ label: rungName(t, rung), value: `${rung}` }));
  return panel(
    next ? COLOURS.open : COLOURS.gold,
    lines(`### 🪜 ${t('ladder.title')}`, ...rungs.toReversed()),
    next
      ? lines(
          t('ladder.intro', { name: characterName(t, next.ai), lead: next.lead, rounds: next.length }),
          hintText(t, cleared, (tries[cleared] ?? 0) - Number(isTrying)),
        )
      : t('ladder.top'),
    done.length > 0 && menu(replay.id(), t('ladder.replay'), done),
    rowOf(next && button(t('buttons.play'), climb.id(cleared, undefined), 'main')),
  );
}

const progressText = (t: Translator, view: MatchView, { lead, length }: ModeOf<'rung'>): string =>
  t('ladder.progress', {
    now: t.signed(leadOf(view)),
    target: t.signed(lead),
    left: length - view.rounds.length,
  });

function rungView(t: Translator, view: OpenView, { mode, isRemembered }: VisibleMatch<ModeOf<'rung'>>): View {
  const { rung, attempt } = mode;
  return panel(
    COLOURS.open,
    lines(`### ${rungName(t, rung)}`, progressText(t, view, mode), hintText(t, rung, attempt - 1)),
    lines(recentRounds(t, view), remarkOf(t, view, isRemembered)),
    prompt(t, view),
    ...moveRows(t, view, soloMove),
    row(button(t('buttons.proof'), openProof.id(view.id)), button(t('buttons.forfeit'), giveUp.id(view.id))),
  );
}

/** A try stops as soon as it is decided, which would look like a fault if nothing said so. */
function whyEarly(t: Translator, match: EndedMatch, { lead, length }: ModeOf<'rung'>): string | false {
  if (match.reason === 'timeout' || match.reason === 'expired') return t('ladder.ranOut');
  if (match.reason === 'forfeit') return t('match.forfeited');
  const left = length - match.rounds.length;
  if (match.reason !== 'score' || left === 0) return false;
  const values = { now: t.signed(leadOf(match)), target: t.signed(lead), left };
  return t(match.leaders[0] === 0 ? 'ladder.reached' : 'ladder.outOfReach', values);
}

function rungEnding(t: Translator, match: EndedMatch, { mode, next: step }: VisibleMatch<ModeOf<'rung'>>): View {
  const { rung, attempt, isReplay, lead, length } = mode;
  const { ai } = at(RUNGS, rung);
  const rounds = match.rounds.length > 0 && lines(recentRounds(t, match), remarkOf(t, match));
  const others = [
    nextStepButton(t, step),
    match.rounds.length > 0 && button(t('buttons.proof'), openProof.id(match.id)),
  ];
  if (match.leaders[0] !== 0) {
    return panel(
      COLOURS.lost,
      lines(
        `### ${t('ladder.failed')}`,
        whyEarly(t, match, mode) || t('ladder.needed', { name: characterName(t, ai), lead, rounds: length }),
      ),
      rounds,
      hintText(t, rung, attempt),
      rowOf(button(t('buttons.tryAgain'), climb.id(rung, match.id), 'main'), ...others),
    );
  }
  if (isReplay)
    return panel(
      COLOURS.won,
      lines(`### ${t('ladder.clearedAgain', { rung: rung + 1 })}`, whyEarly(t, match, mode)),
      rounds,
      rowOf(button(t('buttons.ladder'), NEXT_STEP_IDS.ladder, 'main'), ...others),
    );
  const next = RUNGS[rung + 1];
  return panel(
    next ? COLOURS.won : COLOURS.gold,
    lines(
      `### ${next ? `✅ ${t('ladder.cleared', { rung: rung + 1 })}` : `👑 ${t('ladder.finished')}`}`,
      whyEarly(t, match, mode),
    ),
    rounds,
    lines(bold(t('ladder.trick')), t(`ladder.tricks.${ai}`)),
    next && t('ladder.intro', { name: characterName(t, next.ai), lead: next.lead, rounds: next.length }),
    rowOf(next && button(t('buttons.nextRung'), climb.id(rung + 1, match.id), 'main'), ...others),
  );
}

export const rungViews: ModeViews<ModeOf<'rung'>> = {
  picker: (t, visible) =>
    visible.view.phase === 'over' ? rungEnding(t, visible.view, visible) : rungView(t, visible.view, visible),
};
