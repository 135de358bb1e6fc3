/** `npm test` runs the first few cases of a slow matrix, and `npm run test:wide` runs them all. */
export const matrix = <Case>(cases: Case[], quick = 1) => (process.env.WIDE ? cases : cases.slice(0, quick));
