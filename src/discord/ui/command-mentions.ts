/** A command in backticks. A word with no colon after it is a subcommand, and whatever follows is options. */
const COMMAND = /`\/([\w-]+)((?: [\w-]+(?=[ `]))?) ?([^`\\]*)`/g;

/**
 * Turns the commands in a message into mentions that can be tapped, given their ids by name:
 * https://discord.com/developers/docs/reference#message-formatting. Users' backticks are escaped, so theirs never match.
 */
export const withCommandMentions = (json: string, ids: ReadonlyMap<string, string>): string =>
  json.replace(COMMAND, (whole, name: string, subcommand: string, options: string) =>
    ids.has(name) ? `</${name}${subcommand}:${ids.get(name)}>${options && ` \`${options}\``}` : whole,
  );
