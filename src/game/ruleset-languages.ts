/** "And" and "beats" in the bot's other languages. Any other verb still works, with a note of how it was read. */

interface Words {
  and: string;
  /** It captures the winner, and then the list of the beaten. */
  beats: RegExp;
}

const between = (verbs: string): RegExp => new RegExp(`^(.{1,60}?) (?:${verbs}):? (.+)$`, 'iu');

const LANGUAGES: readonly Words[] = [
  { and: ' und ', beats: between('schlägt|schlagen|besiegt|gewinnt gegen') },
  { and: ' [ye] (?:a |al )?', beats: between('(?:vencen?|(?:le )?ganan?)(?: al?)?') },
  { and: ' et ', beats: between('bat|battent|gagne contre') },
  { and: ' (?:i|oraz) ', beats: between('bije|biją|pokonuje') },
  { and: ' e ', beats: between('vence|ganha d[eoa]') },
  { and: ' и ', beats: between('бь[её]т|бьют|побеждает') },
  { and: ' ve ', beats: /^(.{1,60}?),? (.+) yener$/iu },
  { and: 'と', beats: /^(.{1,60}?)は,? ?(.+)に(?:勝つ|勝ち|勝ちます|強い)$/u },
  { and: '[와과] ', beats: /^(.{1,60}?)[은는] (.+)[을를] (?:이긴다|이깁니다|이겨요)$/u },
  { and: '和', beats: /^(.{1,60}?) ?(?:战胜|打败|克制|胜|赢|克) ?(.+)$/u },
];

export const isBeatsElsewhere = (verb: string): boolean =>
  LANGUAGES.some(({ beats }) => beats.exec(`a ${verb} b`)?.slice(1).join() === 'a,b');

/**
 * Ways to put a sentence into English. "And" is first taken only in lower case, so that "Vitamin E" stays one name
 * wherever the text allows it.
 */
export const TRANSLATIONS: readonly ((sentence: string) => string)[] = ['gu', 'giu'].flatMap((flags) =>
  LANGUAGES.map(({ and, beats }) => {
    const joiner = new RegExp(and, flags);
    return (sentence) => {
      const [, winner, list] = beats.exec(sentence) ?? [];
      return list ? `${winner} beats ${list.replace(joiner, ', ')}` : sentence.replace(joiner, ', ');
    };
  }),
);
