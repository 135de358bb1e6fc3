/** Takes off what a wiki or a chat puts around rules, and leaves their sentences. */

import { tidyLines } from './ruleset-lines.js';
import { winnerOf } from './ruleset-verbs.js';

export interface Sentence {
  text: string;
  line: number;
}

const BULLET =
  /^(?:(?:[-*+>·–—]+ |[-·](?=\p{L})|[•◦▪▫‣⁃∙●○◎■□◆◇►➤※・･－＊①-⑳]|\*(?=\p{L}[^*]*$)|\(?[\d０-９]{1,3}[.),．](?: |(?=\p{L}))|\[[ x]\] ) ?)+/u;
const DECORATION = /^(?:```\w*|[-=_*|:+ ]{3,}|#{1,6} .*|=+ .* =+|\{\|.*|\|\})$/;
const EMPHASIS = /\*{1,3}|`|'{2,3}|\[\[(?:[^\]|]*\|)?|\]\]|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])|["“”]/gu;
const TABLE_RULE = /^\|?[ :]*-{2,}[-|: ]*$/;
/** As Chinese and Japanese keyboards type them, with no spaces around. */
const WIDE_MARKS: Record<string, string> = {
  '、': ', ',
  '，': ', ',
  '；': '; ',
  '。': '. ',
  '（': ' (',
  '）': ')',
  '＞': ' > ',
  '＜': ' < ',
};
const WIDE_MARK = new RegExp(`[${Object.keys(WIDE_MARKS).join('')}]`, 'g');
const REMARK = /(?: (?:[-–—]+|#|\/\/) |—| ?\[|,? (?:because|since|obviously|of course|naturally|(?:as )?always)\b).*$/i;
/** Every ruleset has these already: a title, and that equal moves draw. */
const SAYS_NOTHING =
  /^(?:(?:my|our|the|house|custom|game) )*rules?(?:et)?$|^(?:(?:the )?same|equal|identical|otherwise)\b.*\b(?:draw|tie)s?$|^(?:ties|draws) are /i;
const CLAIM = / beats[ :]| > /i;

/** In a heading or over a column, these say that what follows are the winners. */
const WINNERS = /\b(?:loses|weak\w*|beaten|defeated|countered|winner)\b/i;
const LOSERS = /\b(?:beats|defeats|wins|strong\w*|loser)\b/i;

/** Each column makes a sentence of every row, so without a limit the work would grow with the square of the text. */
const MOST_COLUMNS = 4;

/** Stands between two cells of which nothing says that the first is the winner. */
export const BETWEEN_CELLS = '¦';

const cellsOf = (row: string): string[] => row.replace(/^\| ?| ?\|$/g, '').split(/ ?\| ?/);

function verbOver(title: string): string {
  // A move's counters beat it, and what it counters loses to it.
  if (/^counters?$/i.test(title)) return '';
  if (WINNERS.test(title) || winnerOf(title) === 'last') return 'loses to';
  return LOSERS.test(title) || winnerOf(title) === 'first' ? 'beats' : '';
}

/** Which way each column after the first goes, if the table's head says so for all of them. */
function verbsOf(head: string): string[] {
  const verbs = cellsOf(head)
    .slice(1)
    .map((title) => verbOver(title));
  return verbs.length <= MOST_COLUMNS && verbs.every(Boolean) ? verbs : [];
}

/** Without `verbs`, two cells are a winner and a loser, and three have a verb. */
function fromTableRow(row: string, verbs: string[]): string {
  const cells = cellsOf(row);
  if (verbs.length > 0)
    return verbs.map((verb, index) => `${cells[0]} ${verb} ${cells[index + 1] || 'nothing'}`).join('; ');
  return cells.join(cells.length === 2 ? ` ${BETWEEN_CELLS} ` : ' ');
}

/** "Rock beats:" takes the bullets under it as its list. */
function joinLists(lines: (Sentence & { isBullet: boolean })[]): Sentence[] {
  const joined: Sentence[] = [];
  let list: Sentence | undefined;
  for (const { text, line, isBullet } of lines) {
    if (list && isBullet && !text.endsWith(':') && !CLAIM.test(text))
      list.text += `${list.text.endsWith(':') ? '' : ','} ${text}`;
    else {
      joined.push({ text, line });
      list = / (?:beats|defeats):$/i.test(text) ? joined.at(-1) : undefined;
    }
  }
  return joined;
}

/** A spreadsheet's two columns, under a head such as "Winner,Loser". Titles above them and notes beside them are left out. */
function fromCsv(whole: string): Sentence[] | undefined {
  const rows = tidyLines(whole.replaceAll('\t', ';')).map(({ text, number }) => {
    const cells = text.split(/[,;]/).map((cell) => cell.replaceAll('"', '').trim());
    return { cells: cells.filter(Boolean), line: number };
  });
  const isTitle = (cell = ''): boolean =>
    cell.split(' ').length <= 2 && !CLAIM.test(` ${cell} `.replace(/^ beats $/i, ''));
  const headAt = rows
    .slice(0, 5)
    .findIndex(({ cells }) => cells.length > 1 && isTitle(cells[0]) && isTitle(cells[1]) && verbOver(cells[1] ?? ''));
  const [, title = '', ...more] = rows[headAt]?.cells ?? [];
  const body = rows.slice(headAt + 1).filter(({ cells }) => cells.length > 0);
  const width = 2 + more.length;
  // With a verb in every row, as in "Fire,melts,Ice", the first row is no head.
  if (headAt < 0 || more.some(verbOver) || body.some(({ cells }) => cells.length > width || verbOver(cells[1] ?? '')))
    return undefined;
  return body.map(({ cells: [first, second = ''], line }) => ({ text: `${first} ${verbOver(title)} ${second}`, line }));
}

export function sentencesOf(whole: string): Sentence[] {
  const tidy = tidyLines(whole.replace(WIDE_MARK, (mark) => WIDE_MARKS[mark] ?? mark));
  const csv = fromCsv(whole);
  if (csv) return csv;
  let verbs: string[] = [];
  const lines = tidy.flatMap(({ text, number }, index) => {
    const isTableHead = text.includes('|') && TABLE_RULE.test(tidy[index + 1]?.text ?? '');
    if (isTableHead) verbs = verbsOf(text);
    // A heading that turns the lines under it round is kept, and so refused.
    if (isTableHead || (DECORATION.test(text) && !CLAIM.test(text) && !WINNERS.test(text))) return [];
    const bare = text.replace(/^#+ /, '').replace(BULLET, '').replace(EMPHASIS, '').trim();
    return { text: bare.includes('|') ? fromTableRow(bare, verbs) : bare, line: number, isBullet: BULLET.test(text) };
  });
  return joinLists(lines)
    .filter(({ text }) => !text.endsWith(':') || / beats:$/i.test(text) || WINNERS.test(text))
    .flatMap(({ text, line }) =>
      text
        .replace(/^[^:]*\brules\b[^:]*: |,? \(?as it always has\)?,?| [-–—](?= beats )| always(?= )/gi, '')
        // A full stop after a short title, as in "Mr. Spock", ends no sentence.
        .split(/(?:;|!|(?<!\b(?:mr|mrs|ms|dr|st))\.)+(?: |$)(?![^(]{0,80}\))/i)
        .map((part) => ({ text: part.trim(), line })),
    )
    .filter(({ text }) => text !== '' && !/^[([].*[)\]]$/.test(text) && !SAYS_NOTHING.test(text));
}

export const isRemark = (text: string): boolean => REMARK.test(`, ${text}`);

/** Keeps each line's first sentence, up to where a remark begins. Every pair must be decided, so no rule can be lost unseen. */
export const withoutRemarks = (sentences: Sentence[]): Sentence[] =>
  sentences
    .filter(({ line }, index) => sentences[index - 1]?.line !== line)
    .map(({ text, line }) => ({ text: text.replace(REMARK, ''), line }));
