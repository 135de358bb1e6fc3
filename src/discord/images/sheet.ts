import { type Canvas, createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import { extraFamiliesFor } from './fonts.js';

/** `fallback` is drawn when the fonts lack some of `name`. Without one, the whole picture gives way to text. */
export interface Label {
  name: string;
  fallback?: string;
}

export const INK = {
  paper: '#1e1f22',
  panel: '#2f3136',
  line: '#4e5058',
  text: '#f2f3f5',
  faint: '#a3a8b1',
  blue: '#7983f5',
  green: '#57d38c',
  red: '#f47b7e',
  gold: '#f0b232',
} as const;

/** A phone shows a picture about this many pixels wide, and one that is taller than this gets narrower. */
export const PHONE = { width: 300, height: 400, scale: 3 } as const;

export type Point = [x: number, y: number];

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface TextStyle {
  size: number;
  colour?: string;
  bold?: boolean;
  align?: 'left' | 'center' | 'right';
  /** Longer text is cut short with an ellipsis. */
  width?: number;
}

export class MissingFont extends Error {}

export const drawable = ({ name, fallback = name }: Label): string =>
  extraFamiliesFor(name.normalize()) ? name.normalize() : fallback;

const graphemes = new Intl.Segmenter();

/** A canvas with the few strokes that our pictures are made of. */
export class Sheet {
  private readonly canvas: Canvas;
  private readonly context: SKRSContext2D;

  /** `scale` is pixels to a unit. */
  constructor(width: number, height: number, scale = 1) {
    this.canvas = createCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
    this.context = this.canvas.getContext('2d');
    this.context.scale(scale, scale);
    this.box({ x: 0, y: 0, width: width + 1, height: height + 1 }, INK.paper, 0);
  }

  box({ x, y, width, height }: Area, colour: string, radius = 6): void {
    this.context.fillStyle = colour;
    this.context.beginPath();
    this.context.roundRect(x, y, width, height, radius);
    this.context.fill();
  }

  line(points: readonly Point[], colour: string, width = 1): void {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, lineJoin: 'round', lineCap: 'round' });
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    this.context.stroke();
  }

  /** Fills a shape. With two colours, it fades from the first at the top to the second at the bottom. */
  fill(points: readonly Point[], top: string, bottom = top): void {
    const ys = points.map(([, y]) => y);
    const fade = this.context.createLinearGradient(0, Math.min(...ys), 0, Math.max(...ys));
    fade.addColorStop(0, top);
    fade.addColorStop(1, bottom);
    this.context.fillStyle = fade;
    this.context.beginPath();
    for (const [x, y] of points) this.context.lineTo(x, y);
    this.context.fill();
  }

  dot([x, y]: Point, radius: number, colour: string): void {
    this.box({ x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius }, colour, radius);
  }

  /** `y` is the middle of the text. */
  text(
    text: string,
    [x, y]: Point,
    { size, colour = INK.text, bold, align = 'left', width = Infinity }: TextStyle,
  ): void {
    const extra = extraFamiliesFor(text);
    if (!extra) throw new MissingFont();
    const font = `${size}px ${[bold ? 'InterBold' : 'Inter', 'Emoji', ...extra].map((family) => `"${family}"`)}`;
    Object.assign(this.context, { font, fillStyle: colour, textAlign: align, textBaseline: 'alphabetic' });
    let shown = text;
    while (shown.length > 1 && this.context.measureText(shown).width > width) {
      shown = `${shown.slice(0, [...graphemes.segment(shown)].at(-2)?.index)}…`;
    }
    this.context.fillText(shown, x, y + size * 0.36);
  }

  toPng(): Buffer {
    return this.canvas.toBuffer('image/png');
  }
}
