/** "And", "beats" and "loses to" in the bot's other languages. */

interface Words {
  and: string;
  /** Each captures the subject, and then the list of the others. */
  beats: RegExp;
  loses: RegExp;
  /** The verbs of the classic ruleset and of lizard-spock, where a verb stands between its two moves. */
  verbs?: string;
}

const between = (verbs: string): RegExp => new RegExp(`^(.{1,60}?) (?:${verbs}):? (.+)$`, 'iu');

const LANGUAGES: readonly Words[] = [
  {
    and: ' und ',
    beats: between('schlägt|schlagen|besiegt|(?:gewinnt|gewinnen) gegen'),
    loses: between('(?:verliert|verlieren) gegen|unterliegt|wird (?:geschlagen|besiegt) von'),
    verbs: 'schleift|umwickelt|schneidet|zerquetscht|widerlegt|köpft|frisst|vergiftet|verdampft|zertrümmert',
  },
  {
    and: ' [ye] (?:a |al |contra )?',
    beats: between('(?:vencen?|derrotan?|(?:le )?ganan?)(?: al?)?'),
    loses: between('pierden? (?:contra|ante|con|frente al?)'),
    verbs: '(?:rompe|envuelve|corta|aplasta|refuta|decapita|come|envenena|vaporiza|destroza)(?: a)?',
  },
  {
    and: ' et (?:contre )?',
    beats: between('bat|battent|gagne(?:nt)? contre'),
    loses: between('perd(?:ent)? (?:contre|face à)|(?:est|sont) battue?s? par'),
    verbs: '(?:casse|enveloppe|coupe|écrase|réfute|décapite|mange|empoisonne|vaporise|brise)(?:nt)?',
  },
  {
    and: ' (?:i|oraz) ',
    beats: between('bije|biją|pokonuj[eą]|wygrywa(?:ją)? ze?'),
    loses: between('przegrywa(?:ją)? ze?'),
  },
  {
    and: ' e (?:para )?',
    beats: between('vence|derrota|ganha d[eoa]'),
    loses: between('perde (?:para|pra|pro|contra|d[eoa])'),
  },
  { and: ' и ', beats: between('бь[её]т|бьют|побежда[ею]т'), loses: between('проигрыва[ею]т|уступа[ею]т') },
  { and: ' ve ', beats: /^(.{1,60}?),? (.+) yener$/iu, loses: /^(.{1,60}?),? (.+) (?:yenilir|kaybeder)$/iu },
  {
    and: 'と',
    beats: /^(.{1,60}?)は,? ?(.+)に(?:勝つ|勝ち|勝ちます|強い)$/u,
    loses: /^(.{1,60}?)は,? ?(.+)に(?:負ける|負け|負けます|弱い)$/u,
  },
  {
    and: '[와과] ',
    beats: /^(.{1,60}?)[은는] (.+)[을를] (?:이긴다|이깁니다|이겨요)$/u,
    loses: /^(.{1,60}?)[은는] (.+?)(?:에게|에|한테) (?:진다|집니다|져요)$/u,
  },
  {
    and: '和',
    beats: /^(.{1,60}?) ?(?:战胜|打败|克制|胜|赢|克) ?(.+)$/u,
    loses: /^(.{1,60}?) ?(?:输给|败给|负于|不敌|被(?=.+(?:克制|打败|战胜|克)$)) ?(.+?)(?:克制|打败|战胜|克)?$/u,
  },
];

export function winnerInOtherLanguage(verb: string): 'first' | 'last' | undefined {
  const isWhole = (sentence: RegExp): boolean => sentence.exec(`a ${verb} b`)?.slice(1).join() === 'a,b';
  if (LANGUAGES.some(({ loses }) => isWhole(loses))) return 'last';
  return LANGUAGES.some(({ beats }) => isWhole(beats)) || OWN_VERBS.test(verb) ? 'first' : undefined;
}

const OWN_VERBS = new RegExp(`^(?:${LANGUAGES.flatMap(({ verbs }) => verbs ?? []).join('|')})$`, 'iu');

/** Turkish marks a name's case after an apostrophe, as in "Makas'ı". */
const CASE_ENDING = /['’]y?[aeıiuü](?=$|[ ,])/giu;

/**
 * Ways to put a sentence into English. "And" is first taken only in lower case, so that "Vitamin E" stays one name
 * wherever the text allows it.
 */
export const TRANSLATIONS: readonly ((sentence: string) => string)[] = ['gu', 'giu'].flatMap((flags) =>
  LANGUAGES.map(({ and, beats, loses }) => {
    const joiner = new RegExp(and, flags);
    return (sentence) => {
      const lost = loses.exec(sentence);
      const [, subject, list] = lost ?? beats.exec(sentence) ?? [];
      if (!list) return sentence.replace(joiner, ', ');
      return `${subject} ${lost ? 'loses to' : 'beats'} ${list.replace(CASE_ENDING, '').replace(joiner, ', ')}`;
    };
  }),
);
