/** What the commands give delivery to draw with. */

import type { ActiveGame, StoredMatch } from '../../app/active-games/games.js';
import type { PostKind } from '../../app/active-games/posts.js';
import type { App } from '../../app/app.js';
import type { PastMatch } from '../../app/records/history.js';
import type { MatchTerms } from '../../game/match/match.js';
import type { Translator } from '../translator.js';
import type { View } from '../ui/view.js';

export interface Posting {
  app: App;
  place: string;
  /** The public one. */
  t: Translator;
  now: number;
  /** Those whom the post was stored with. */
  users: string[];
}

/** What a message shows now. */
export interface Followed {
  view: View | 'unchanged' | 'deleted';
  /** After this, it is left as it is. */
  isLast?: boolean;
  /** The least time between two edits. Changes in between are merged. */
  gapMs?: number;
}

export interface PostView<Game extends ActiveGame | undefined = ActiveGame | undefined, Values = unknown> {
  kind: PostKind<Values>;
  /** The new message, or undefined if there is nothing left to say. */
  render(posting: Posting, game: Game, ...values: Values[]): View | undefined | Promise<View | undefined>;
  /** With this, the message goes on following its game. `later` are the values of the later posts of its kind. */
  follow?(t: Translator, game: Game, values: Values[], later: Values[]): Followed;
  /** The message becomes its game's card. */
  isCard?: boolean;
  /** For a card: whether it has nothing left to say, and is deleted. */
  isSpent?(game: ActiveGame): boolean;
  /** Whether to post it again when it turns out to have been deleted. */
  isNeeded?(game: ActiveGame): boolean;
}

export const showPost = <Game extends ActiveGame | undefined, Values>(
  kind: PostKind<Values>,
  view: Omit<PostView<Game, Values>, 'kind'>,
): PostView<Game, Values> => ({ kind, ...view });

export interface GameViews {
  cardOf(game: ActiveGame): View;
  pickerOf(t: Translator, stored: StoredMatch, userId: string): View;
  /** The picker of a match that is only in history now, or without a user, its card. */
  pastView(t: Translator, past: PastMatch, userId?: string): View | undefined;
  /** For a match of which nothing is left. */
  goneView(t: Translator): View;
  /** What a match is called, where that is not its two players. */
  titleOf(t: Translator, match: MatchTerms): string | undefined;
  posts: readonly PostView[];
}
