import { notFound } from '@/lib/access/policy';
import { seesSessions } from '@/lib/access/seen-sessions';
import type { Reader, WriteContext } from '@/lib/access/viewer';
import type { Plan } from '@/lib/brain/plan';
import { Refusal } from '@/lib/contract/errors';
import type { Settings } from '@/lib/contract/settings';
import type { SettingsView } from '@/lib/contract/views/settings';
import type { ActionOf } from '@/lib/contract/write';

export function settingsView({ brain, viewer }: Reader): SettingsView {
  if (!seesSessions(viewer)) throw notFound('view');
  const { settings, byFlag, projectsByFlag = [], suggested, trouble } = brain.host();
  return {
    canSet: suggested !== undefined && !viewer.principal.readOnly,
    follow: {
      on: settings.transcripts !== null,
      folder: settings.transcripts ?? suggested?.transcripts ?? null,
      byFlag: byFlag.includes('transcripts'),
    },
    answerPermissions: settings.answerPermissions,
    projects: Object.entries(settings.projects).map(([name, folder]) => ({
      name,
      folder,
      byFlag: projectsByFlag.includes(name),
    })),
    diagnostics: trouble ? [trouble] : [],
  };
}

export function planSettings(
  { brain }: WriteContext,
  { type: _type, follow, project, ...chosen }: ActionOf<'settings.set'>,
): Plan {
  const { settings: before, byFlag, suggested } = brain.host();
  if (!suggested)
    throw new Refusal('unavailable', 'Settings belong to "cosmos serve". Change them there.');
  const settings: Partial<Settings> = { ...chosen };
  if (follow !== undefined && follow !== (before.transcripts !== null))
    settings.transcripts = follow ? suggested.transcripts : null;
  const isFixedProject = project && brain.host().projectsByFlag?.includes(project.name);
  const fixed = isFixedProject ? 'project' : byFlag.find((name) => name in settings);
  if (fixed) {
    throw new Refusal(
      'conflict',
      `Cosmos was started with --${fixed}, which wins. Start it without that flag to choose here.`,
    );
  }
  return { summary: 'Saved the settings', host: { settings, project } };
}
