/** @type {import('rps-bot').NextMove} */
export const nextMove = (playerHistory) =>
  ({ rock: 'paper', paper: 'scissors', scissors: 'rock' })[playerHistory.at(-1) ?? 'rock'] ?? 'rock';
