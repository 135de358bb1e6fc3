import type { OpponentName } from '../../game/seat.js';

const opponents: Record<OpponentName, string> = {
  mix: 'a bit of everything',
  easy: 'has a habit you can spot',
  master: 'learns how you play',
  random: 'pure chance',
  'repeat-last': 'repeats its own move',
  'counter-last': 'beats your last move',
  'copy-frequent': 'copies your favourite',
  'counter-frequent': 'beats your favourite',
};

export const commands = {
  opponentChoice: (name: OpponentName): string => `${name}: ${opponents[name]}`,
  options: {
    firstTo: 'Round wins needed to take a match',
    rules: 'Which moves there are, and who beats whom',
    title: 'What you are playing for',
    user: 'Whose (yours if left out)',
  },
  rps: {
    description: 'Play rock-paper-scissors against me or a friend',
    opponent: 'Who to challenge (leave out to play me)',
    ai: 'How I play, in a match against me',
    open: 'Let anyone accept',
  },
  challenge: 'Challenge to RPS',
  help: { description: 'How to play', rules: 'Show who beats whom in a ruleset' },
  leaderboard: {
    description: 'See who is on top',
    board: 'Which board',
    period: 'For the wins and ai boards',
    season: "An earlier season's top ten",
  },
  stats: "A player's record, rating and favourite moves",
  history: "A player's past matches, round by round",
  me: {
    description: 'Your data and preferences',
    export: 'Get a file of everything stored about you',
    delete: 'Erase everything stored about you',
    challenges: 'Turn being challenged off or on',
    allow: 'Whether people can challenge you (leave out to switch)',
  },
  admin: {
    description: 'Manage rock-paper-scissors in this server',
    settings: "See or change this server's defaults",
    ai: 'How I play when nobody chooses',
    pickSeconds: 'Seconds that a player has for each pick',
    newSeason: 'Restart the boards and ratings',
    removePlayer: 'Take a player off the boards for this season',
    user: 'Who',
    undo: 'Put them back instead',
    addRules: 'Add a ruleset of your own',
    removeRules: "Remove one of this server's rulesets",
  },
  watch: {
    description: 'Watch two AIs play each other',
    first: 'One AI',
    second: 'The other AI',
    rounds: 'How many rounds (100 if left out)',
  },
  party: 'Everyone picks at once, and the last one standing wins',
  tournament: { description: 'Run a tournament in this channel', format: 'Single elimination if left out' },
};
