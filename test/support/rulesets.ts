import fc from 'fast-check';

const word = fc.oneof(
  fc.stringMatching(/^[A-Z][a-z]{1,8}( [a-z]{4,8})?$/),
  fc.constantFrom('石', 'Éclair', 'C++', 'R2-D2', 'Mr. T', '*x*', 'Sand'),
);

/** The text of any valid ruleset of up to `maxMoves`, balanced or not. */
export const anyRulesetText = (maxMoves: number) =>
  fc
    .record({
      names: fc.uniqueArray(
        word.filter((name) => !/^(and|nothing)$|beats/i.test(name)),
        { minLength: 3, maxLength: maxMoves, size: 'max' },
      ),
      wins: fc.infiniteStream(fc.boolean()),
      emoji: fc.infiniteStream(fc.constantFrom('', '🪨 ', '✂️ ', '👨‍👩‍👧 ')),
      verbs: fc.infiniteStream(fc.constantFrom('', ' (cuts)', ' (chews, and swallows)')),
    })
    .map(({ names, wins, emoji, verbs }) => {
      const beaten = names.map(() => []);
      for (const first of names.keys()) {
        for (let second = first + 1; second < names.length; second++) {
          const [winner, loser] = wins.next().value ? [first, second] : [second, first];
          beaten[winner].push(names[loser] + verbs.next().value);
        }
      }
      return names
        .map((name, index) => `${emoji.next().value}${name} beats ${beaten[index].join(', ') || 'nothing'}`)
        .join('\n');
    });
