/** Node lists these under their former names, or not at all. */
const ALSO = ['UTC', 'Asia/Kolkata', 'Asia/Kathmandu', 'Asia/Yangon', 'Asia/Ho_Chi_Minh', 'Europe/Kyiv'];

const spelling = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[\p{M}\s_-]/gu, '')
    .toLowerCase();
const cityOf = (zone: string): string => spelling(zone.slice(zone.lastIndexOf('/') + 1));

let spellingsByZone: Map<string, string> | undefined;
let zonesByName: Map<string, string> | undefined;

function spellings(): Map<string, string> {
  spellingsByZone ??= new Map([...ALSO, ...Intl.supportedValuesOf('timeZone')].map((zone) => [zone, spelling(zone)]));
  return spellingsByZone;
}

/** The IANA zones whose name holds the text, with those whose city begins with it first. */
export function zonesLike(typed: string): string[] {
  const text = spelling(typed);
  const found = [...spellings()].filter(([, spelt]) => spelt.includes(text)).map(([zone]) => zone);
  return found.sort((a, b) => Number(cityOf(b).startsWith(text)) - Number(cityOf(a).startsWith(text)));
}

/** The zone that a whole name or a city stands for. */
export function zoneNamed(typed: string): string | undefined {
  zonesByName ??= new Map(
    [...spellings()].reverse().flatMap(([zone, spelt]) => [
      [cityOf(zone), zone],
      [spelt, zone],
    ]),
  );
  const listed = zonesByName.get(spelling(typed));
  try {
    // Intl also knows aliases such as US/Eastern.
    return (
      listed ??
      (typed.includes('/') ? new Intl.DateTimeFormat('en', { timeZone: typed }).resolvedOptions().timeZone : undefined)
    );
  } catch {
    return undefined;
  }
}
