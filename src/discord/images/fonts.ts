import { createRequire } from 'node:module';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';

/** Chinese, Japanese and Korean share characters and draw them differently, so each has a font of its own. */
const CJK: Record<string, string> = { ja: 'JP', ko: 'KR', 'zh-CN': 'SC' };
/** A name that is not in the picture's language can still give itself away. */
const GIVEAWAYS = { ja: /[\p{sc=Hiragana}\p{sc=Katakana}]/u, ko: /\p{sc=Hangul}/u };
/** What our own fonts have, and what needs no glyph. */
const OURS =
  /[\u0020-\u024F\u0370-\u04FF\u1E00-\u1FFF\u2010-\u203A\u20AC\u2191\u2193\u2212\p{RGI_Emoji}\p{Extended_Pictographic}\p{Default_Ignorable_Code_Point}]/gv;
const NOT_A_CHARACTER = '\u{10FFFD}';
const PROBE_SIZE = 24;

const systemFamilies = GlobalFonts.families.map(({ family }) => family);
let language = 'en';

/** The host may have no fonts at all, so we bring our own for Latin, Greek, Cyrillic and emoji. */
export function registerFonts(): void {
  const { resolve } = createRequire(import.meta.url);
  GlobalFonts.registerFromPath(resolve('#fonts/inter.ttf'), 'Inter');
  GlobalFonts.registerFromPath(resolve('#fonts/inter-bold.ttf'), 'InterBold');
  GlobalFonts.registerFromPath(resolve('#fonts/emoji.woff2'), 'Emoji');
}

/** Pictures are drawn one at a time, so this holds for the whole of the next. */
export function drawIn(next: string): void {
  language = next;
}

function inkOf(character: string, family: string): string {
  const context = createCanvas(PROBE_SIZE, PROBE_SIZE).getContext('2d');
  context.font = `${PROBE_SIZE}px "${family}"`;
  context.fillText(character, 0, PROBE_SIZE * 0.8);
  return context.getImageData(0, 0, PROBE_SIZE, PROBE_SIZE).data.join();
}

/** The canvas cannot say which glyphs a font has, so we see whether it draws the box that stands for a missing one. */
const hasGlyph = (family: string, character: string): boolean =>
  inkOf(character, family) !== inkOf(NOT_A_CHARACTER, family);

/** The system's fonts that a text needs beside ours, or undefined if some of it would come out as boxes. */
export function extraFamiliesFor(text: string): string[] | undefined {
  const script = Object.entries(GIVEAWAYS).find(([, letters]) => letters.test(text))?.[0] ?? language;
  const preferred = `Noto Sans CJK ${CJK[script] ?? 'SC'}`;
  const needed: string[] = [];
  for (const character of new Set(text.replace(OURS, ''))) {
    const candidates = [...needed, ...(systemFamilies.includes(preferred) ? [preferred] : []), ...systemFamilies];
    const family = candidates.find((candidate) => hasGlyph(candidate, character));
    if (!family) return undefined;
    if (!needed.includes(family)) needed.push(family);
  }
  return needed;
}
