/**
 * Reads rules as people publish them: with their own verbs, a pair at a time, or all in one sentence. In "Wet Sand
 * puts out Fire" only the rest of the text says where the names end, so the names are found first.
 */

import { at, range } from '../lists.js';
import { type Claim, type Line, listItems, MAX_NAME_LENGTH, nameKey, readClaim, splitEmoji } from './ruleset-lines.js';
import { BETWEEN_CELLS, isRemark, type Sentence } from './ruleset-markup.js';
import type { Problem } from './ruleset-problems.js';
import { JUST_BEATS, type Winner, winnerOf } from './ruleset-verbs.js';

/** What lies between commas: a whole clause, or a verb and a name, or a name alone. */
interface Piece {
  words: string[];
  /** From brackets after the name. */
  verb?: string;
  isFirst: boolean;
  line: number;
}

/** A subject or verb that is left out is that of the piece before. */
interface Reading {
  subject?: string;
  verb?: string;
  object: string;
}

/** Two spellings of a move are one name. */
export const looseKey = (name: string): string => nameKey(splitEmoji(name).name).replace(/(?<=.)[ _-]|:$/g, '');

/** None of these says who wins. */
const DRAWS = /^(?:(?:ties?|draws?)(?: with| against)?|vs?\.?|versus|equals?|[-–—=~/]+)$/i;
const DENIES = /\b(?:not|never|cannot)\b|n['’]t\b/i;
const PLAIN_VERB = /(?:^| )(beats:?|¦|loses to|is beaten by)(?: |$)/i;
const ARROW = / ?(?:[-=]*>|[→⇒➜➡＞]\uFE0F?) ?/g;
const BACK_ARROW = / ?(?:<[-=]*|[←⇐]\uFE0F?) ?/g;
const LONGEST_NAME = 8;
/** A text with this many clauses that cannot be read is no ruleset, and listing more helps nobody. */
const MOST_UNREAD = 500;

/** An emoji goes with the word after it, or at the end of a name with the word before. */
function wordsOf(text: string): string[] {
  const parts = text.split(' ');
  const isEmoji = (word: string): boolean => splitEmoji(`${word} x`).name === 'x';
  if (parts.filter((part) => !isEmoji(part)).length <= 1 && parts.length === 3) return parts;
  const words: string[] = [];
  let waiting = '';
  for (const [index, part] of parts.entries()) {
    const follows = words.length > 0 && !isEmoji(parts[0] ?? '') && !/^\p{Lu}/u.test(parts[index + 1] ?? '');
    if (!isEmoji(part)) words.push(`${waiting} ${part}`.trim());
    else if (follows) words.push(`${part} ${words.pop()}`);
    waiting = isEmoji(part) && !follows ? part : '';
  }
  return waiting ? [...words, waiting] : words;
}

/** "A > B > C" is two clauses. */
function withoutArrows({ text, line }: Sentence): Sentence[] {
  const unmarked = text.replace(/<a?:\w+:\d+> ?/g, '');
  const [arrow, verb] = unmarked.match(ARROW) ? [ARROW, 'beats'] : [BACK_ARROW, 'loses to'];
  const parts = unmarked.split(arrow);
  if (parts.length <= 2 || /,/.test(text))
    return [{ text: parts.join(` ${verb} `).replace(BACK_ARROW, ' loses to '), line }];
  return parts.slice(1).map((other, index) => ({ text: `${parts[index]} ${verb} ${other}`, line }));
}

const piecesOf = ({ text, line }: Sentence): Piece[] =>
  listItems(text.replace(/ (?:&|but|while) (?![^(]{0,80}\))/gi, ', ')).map((item, index) => {
    const { verb } = readClaim(item, line);
    return {
      words: wordsOf(item.replace(/ ?\([^()]*\)$/, '')),
      verb,
      isFirst: index === 0,
      line,
    };
  });

/** Where the verb is one that we know, or the clause has only three words, there is one way to split it. */
function plainReading({ words, isFirst }: Piece): Reading | undefined {
  const text = words.join(' ');
  const verb = PLAIN_VERB.exec(text);
  if (verb)
    return {
      subject: text.slice(0, verb.index) || undefined,
      verb: verb[1],
      object: text.slice(verb.index + verb[0].length),
    };
  return isFirst && words.length === 3
    ? { subject: at(words, 0), verb: at(words, 1), object: at(words, 2) }
    : undefined;
}

const head = (words: string[], length: number): string => words.slice(0, length).join(' ');
const tail = (words: string[], length: number): string => words.slice(-length).join(' ');
const lengthsUpTo = (most: number): number[] => range(1, Math.min(most, LONGEST_NAME) + 1).reverse();

/** Those of the plain clauses, and whatever both begins one clause and ends another. */
function namesIn(pieces: Piece[]): Set<string> {
  const plain = pieces.map(plainReading).flatMap((reading) => [reading?.subject ?? [], reading?.object ?? []].flat());
  const heads = new Set(
    pieces.flatMap(({ words }) => lengthsUpTo(words.length - 2).map((length) => looseKey(head(words, length)))),
  );
  const tails = pieces.flatMap(({ words }) => lengthsUpTo(words.length).map((length) => looseKey(tail(words, length))));
  return new Set([...plain.map(looseKey), ...tails.filter((key) => heads.has(key))]);
}

/** In text that is all capitals, a capital says nothing. */
const startsWithName = (words: string[]): boolean => /^\p{Lu}/u.test(head(words, 1)) && /\p{Ll}/u.test(words.join(' '));

function readPiece(piece: Piece, names: Set<string>, hasOwnVerb: boolean): Reading | 'ambiguous' | 'unreadable' {
  const { words, isFirst } = piece;
  const plain = plainReading(piece);
  if (plain) return plain;
  const known = (part: typeof head, most: number): number | undefined =>
    lengthsUpTo(most).find((length) => names.has(looseKey(part(words, length))));
  const last = known(tail, words.length - (isFirst ? 2 : 0));
  const first = known(head, words.length - (last ?? 1) - 1);
  const clause = (from: number, to: number): Reading => ({
    subject: head(words, from) || undefined,
    verb: words.slice(from, -to).join(' '),
    object: tail(words, to),
  });
  if (first && last) return clause(first, last);
  const unknown = words.length - (first ?? 0) - (last ?? 0);
  if (!isFirst && !first) {
    if (unknown === 0 || words.length === 1 || (!last && !hasOwnVerb)) return { object: words.join(' ') };
    // "and blunts Scissors" goes on with the same subject, where "and Steam cooks Ice" has a new one.
    if (last && (unknown === 1 || !startsWithName(words))) return clause(0, last);
  }
  if (unknown === 2 && (first || last)) return clause(first ?? 1, last ?? 1);
  return words.length < 3 && isFirst ? 'unreadable' : 'ambiguous';
}

class Moves {
  readonly byKey = new Map<string, Line>();
  /** By winner and loser. */
  private readonly claims = new Map<string, Claim>();

  declare(text: string, number: number): Line {
    const { name, emoji } = splitEmoji(text.replace(/:$/, ''));
    const line = this.byKey.get(looseKey(text)) ?? { number, name, claims: [] };
    this.byKey.set(looseKey(text), line);
    return Object.assign(line, emoji && !line.emoji && { emoji });
  }

  /** Saying the same again on another line is no mistake. */
  claim(winner: string, claim: Claim): void {
    const { claims } = this.declare(winner, claim.line);
    const pair = `${looseKey(winner)}\n${looseKey(claim.name)}`;
    const earlier = this.claims.get(pair);
    if (!earlier) this.claims.set(pair, claim);
    if (!earlier || earlier.line === claim.line) claims.push(claim);
    else Object.assign(earlier, { verb: earlier.verb ?? claim.verb, doubt: claim.doubt && earlier.doubt });
  }

  /** A move that everything beats has no need of a line. Any other without one is more likely a misspelling. */
  declareLosers(): void {
    const winners = [...this.byKey.keys()];
    const [first] = this.byKey.values();
    const areCapitalised = [...this.byKey.values()].every(({ name }) => /^\p{Lu}/u.test(name));
    for (const { name, line } of first?.claims ?? []) {
      // "Fire beats Ice, 1 point" on every line is a remark, since it is not written as the names are.
      if (isRemark(name) || (areCapitalised && !/^\p{Lu}/u.test(name))) continue;
      const loser = looseKey(name);
      if (winners.every((winner) => this.claims.has(`${winner}\n${loser}`))) this.declare(name, line);
    }
  }
}

/** `winner` settles the verbs that we do not know. Without it their claims are marked as in doubt. */
export function readLooseLines(sentences: Sentence[], problems: Problem[], winner?: Winner): Line[] {
  const pieces = sentences.flatMap(withoutArrows).flatMap(piecesOf);
  const names = namesIn(pieces);
  const moves = new Moves();
  const subjects: string[] = [];
  let [subject, verb] = ['', 'beats'];
  for (const piece of pieces) {
    if (problems.length >= MOST_UNREAD) break;
    const { line, isFirst } = piece;
    if (isFirst) subject = '';
    else if (!subject) continue;
    const reading = readPiece(piece, names, !JUST_BEATS.test(verb));
    // "Rock Paper Scissors" is a title on the first line, and anywhere else a row whose meaning we cannot know.
    const isAllNames = isFirst && piece.words.length > 2 && piece.words.every((word) => names.has(looseKey(word)));
    if (isAllNames && piece === pieces[0]) continue;
    if (typeof reading === 'object') [subject, verb] = [reading.subject ?? subject, reading.verb ?? verb];
    // Each item of a list repeats its subject and verb, so long ones would make the work grow with the square.
    const tooLong = [subject, verb].find((text) => text.length > 4 * MAX_NAME_LENGTH);
    if (tooLong) {
      problems.push({ kind: 'long-word', line, text: tooLong, limit: MAX_NAME_LENGTH });
      [subject, verb] = ['', 'beats'];
      continue;
    }
    const { object = '' } = typeof reading === 'object' ? reading : {};
    subjects.push(looseKey(subject));
    const isNothing = looseKey(object) === 'nothing';
    if (DRAWS.test(verb) && [looseKey(subject), 'itself'].includes(looseKey(object))) continue;
    if (
      typeof reading === 'string' ||
      !subject ||
      isAllNames ||
      (DENIES.test(piece.words.join(' ')) && !names.has(looseKey(piece.words.join(' ')))) ||
      DRAWS.test(verb)
    ) {
      problems.push({ kind: reading === 'ambiguous' ? reading : 'unreadable', line, text: piece.words.join(' ') });
      subject = '';
      continue;
    }
    const known = winnerOf(verb);
    const wins = known ?? winner ?? 'first';
    const written = `${subject} ${verb.replace(BETWEEN_CELLS, '|')} ${object}`;
    const doubt = known || winner ? undefined : written;
    moves.declare(subject, line);
    if (isNothing) continue;
    if (object === '') problems.push({ kind: 'no-list', line, text: splitEmoji(subject).name });
    else if (wins === 'last')
      moves.claim(object, { name: splitEmoji(subject.replace(/:$/, '')).name, verb: piece.verb, line });
    else {
      // After a verb of the writer's own, what is in brackets is a remark.
      const ownVerb = JUST_BEATS.test(verb) || verb === BETWEEN_CELLS ? piece.verb : verb;
      moves.claim(subject, { name: splitEmoji(object).name, verb: ownVerb, doubt, line });
    }
  }
  moves.declareLosers();
  // Moves come in the order in which the text takes them up, as in the clean form.
  return [...new Set([...subjects, ...moves.byKey.keys()])].flatMap((key) => moves.byKey.get(key) ?? []);
}
