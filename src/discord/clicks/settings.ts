import { erase } from '../../app/privacy/erase.js';
import { endSeason } from '../../app/records/seasons.js';
import { addRules, draftOf } from '../../app/settings/custom-rules.js';
import { answer } from '../answer.js';
import { words } from '../catalogue/index.js';
import { notice } from '../message.js';
import { type ClickHandlers, canAttach } from '../request.js';
import { addedRulesView, RULES_FIELDS, rulesModal } from '../views/admin.js';

// A command's permissions do not guard its buttons, so each checks for itself.
export const settingClicks = {
  async erase({ app, caller, respond }) {
    await erase(app, caller.person.id);
    await respond.update(notice(words.me.erased));
    return undefined;
  },

  'never-mind': (click) => answer(click, {}, () => notice(words.nothingChanged), 'update'),

  async 'new-season'(click, season) {
    if (!click.caller.isManager) return 'not-manager';
    const started = await endSeason(click.app, click.caller.place, season);
    return answer(click, started, (number) => notice(words.admin.seasonStarted(number)), 'update');
  },

  async 'add-rules'(click) {
    const { app, caller, interaction } = click;
    if (!caller.isManager) return 'not-manager';
    if (!interaction.isModalSubmit()) return 'unknown-control';
    const name = interaction.fields.getTextInputValue(RULES_FIELDS.name);
    const text = interaction.fields.getTextInputValue(RULES_FIELDS.text);
    return answer(
      click,
      await addRules(app, caller, { name, text }),
      (added) => addedRulesView(added, canAttach(click)),
      'update',
    );
  },

  async 'edit-rules'({ app, caller, respond }) {
    if (!caller.isManager) return 'not-manager';
    return (await respond.showModal(rulesModal(await draftOf(app, caller)))) ? undefined : 'busy';
  },
} satisfies Partial<ClickHandlers>;
