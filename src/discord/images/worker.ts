import { getPriority, setPriority } from 'node:os';
import { drawBracket } from './bracket.js';
import { drawLead } from './lead-chart.js';
import { drawLeague } from './league.js';
import type { Picture } from './picture.js';
import { registerFonts, type Sheet } from './sheet.js';
import { drawStats } from './stats-card.js';

function draw(picture: Picture): Sheet {
  switch (picture.kind) {
    case 'stats':
      return drawStats(picture);
    case 'lead':
      return drawLead(picture);
    case 'bracket':
      return drawBracket(picture);
    case 'league':
      return drawLeague(picture);
  }
}

// Clicks come before pictures when the cores are busy.
setPriority(Math.max(getPriority(), 10));
registerFonts();

export default (picture: Picture): Buffer => draw(picture).toPng();
