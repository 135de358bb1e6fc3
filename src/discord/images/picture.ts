/** What to draw, as plain data that can cross to the drawing thread. Views put the words in. */
export type Picture = StatsPicture | LeadPicture | BracketPicture | LeaguePicture;

/** `fallback` is drawn when the fonts lack some of `name`. */
export interface Label {
  name: string;
  fallback: string;
}

export interface StatsPicture {
  kind: 'stats';
  player: Label;
  subtitle: string;
  rating?: string;
  trail: [match: number, rating: number][];
  moves: { name: string; share: number }[];
  captions: { rating: string; noRating: string; moves: string };
}

export interface LeadPicture {
  kind: 'lead';
  leads: number[];
  captions: { title: string; above: string; below: string };
}

export interface Box {
  lines: { label: Label; seed?: number; score?: string; isWinner?: boolean; isOut?: boolean }[];
  isLive: boolean;
}

export interface BracketPicture {
  kind: 'bracket';
  bands: { title?: string; columns: { title: string; boxes: Box[] }[] }[];
}

export interface LeaguePicture {
  kind: 'league';
  headings: string[];
  rows: {
    label: Label;
    totals: string[];
    cells: { text: string; tone: 'won' | 'lost' | 'live' | 'none' | 'self' }[];
  }[];
}
