/** Keeps a move that won, and otherwise switches to one that beats what it just faced. */
export default function winStay({ rules, random }) {
  const beats = (move, id) => move.beats.some((beaten) => beaten.id === id);
  const anyOf = (moves) => moves[Math.floor(random() * moves.length)];
  let next = anyOf(rules.moves);

  return {
    choose: () => next.id,
    observe(own, other) {
      const counters = rules.moves.filter((move) => beats(move, other));
      next = counters.find((move) => move.id === own) ?? anyOf(counters.length > 0 ? counters : rules.moves);
    },
  };
}
