import { escapeMarkdown, hideLinkEmbed, hyperlink, subtext } from 'discord.js';
import type { Translator } from '../translator.js';
import { dotted } from './view.js';

/** How players reach whoever runs the bot. */
export interface Host {
  /** A link or an email address. */
  contact?: string;
  privacyUrl?: string;
  termsUrl?: string;
}

const link = (label: string, url: string | undefined): string | false =>
  !!url && URL.canParse(url) && hyperlink(label, hideLinkEmbed(new URL(url).href));

export function hostLine(t: Translator, { contact, privacyUrl, termsUrl }: Host): string | false {
  const text = dotted(
    link(t('host.privacy'), privacyUrl),
    link(t('host.terms'), termsUrl),
    link(t('host.contact'), contact) || (contact && t('host.address', { address: escapeMarkdown(contact) })),
  );
  return !!text && subtext(text);
}
