import type { Planner, View } from '@/lib/access/feature';
import { notFound } from '@/lib/access/policy';
import { seesSessions } from '@/lib/access/viewer';
import { programNamed, repositoryOf, rulesOf, type Host } from '@/lib/brain/host';
import { Refusal } from '@/lib/contract/errors';
import { oneOf, say, type Text } from '@/lib/contract/message';
import { NO_RULES } from '@/lib/contract/project-rules';
import { conflict, invalid } from '@/lib/contract/refusals';
import type { Settings } from '@/lib/contract/settings';
import type { Setup } from '@/lib/contract/views/settings';

const FLAGS: Partial<Record<keyof Settings, Text>> = {
  worker: oneOf(['--executor', 'COSMOS_EXECUTOR']),
  ollama: oneOf(['--ollama', 'COSMOS_OLLAMA']),
  ollamaModel: '--ollama-model',
  telegram: oneOf(['BRAIN_TELEGRAM_TOKEN', 'BRAIN_TELEGRAM_CHAT_ID']),
};

/** An address from a flag may hold a password. */
function shownAddress(address: string): string {
  const { origin, pathname } = new URL(address);
  return origin + pathname.replace(/\/$/, '');
}

function setupOf({ settings, byFlag, suggested }: Host): Setup {
  const { worker, ollama, ollamaModel, telegram } = settings;
  return {
    worker: {
      chosen: worker,
      others: settings.otherWorkers,
      programs: suggested?.workers ?? [],
      byFlag: byFlag.includes('worker'),
    },
    ollama: { url: ollama && shownAddress(ollama), byFlag: byFlag.includes('ollama') },
    ollamaModel: { name: ollamaModel, byFlag: byFlag.includes('ollamaModel') },
    embeddingModel: settings.embeddingModel,
    telegram: {
      chatId: telegram?.chatId ?? null,
      language: telegram?.language,
      byFlag: byFlag.includes('telegram'),
    },
  };
}

export const settingsView: View<'settings'> = ({ brain, viewer }) => {
  if (!seesSessions(viewer)) throw notFound('view');
  const host = brain.host();
  const { settings, byFlag, projectsByFlag = [], suggested, trouble } = host;
  const canSet = suggested !== undefined && !viewer.principal.readOnly;
  return {
    canSet,
    follow: {
      on: settings.transcripts !== null,
      folder: settings.transcripts ?? settings.transcriptsFolder ?? suggested?.transcripts ?? null,
      byFlag: byFlag.includes('transcripts'),
    },
    answerPermissions: settings.answerPermissions,
    agentsSearchSessions: settings.agentsSearchSessions,
    projects: Object.entries(settings.projects).map(([name, folder]) => {
      const rules = rulesOf(host, name);
      return {
        name,
        folder,
        byFlag: projectsByFlag.includes(name),
        ...(rules ?? NO_RULES),
        suggested: rules ? undefined : host.suggestRules?.(folder),
        test: host.tests?.get(name),
      };
    }),
    setup: canSet ? setupOf(brain.host()) : undefined,
    diagnostics: trouble ? [trouble] : [],
  };
};

function refuseFixed(
  { byFlag, projectsByFlag }: Host,
  changed: Partial<Settings>,
  project?: string,
): void {
  const name = byFlag.find((each) => each in changed);
  const isFixedProject = project && projectsByFlag?.includes(project);
  const flag = isFixedProject ? '--project' : name && (FLAGS[name] ?? `--${name}`);
  if (flag) throw conflict('settings.fixed-by-flag-refused', { flag });
}

function requireFound(host: Host, name: string): void {
  const program = programNamed(host, name);
  const known = (host.suggested?.workers ?? []).map((each) => each.name).join(', ');
  if (!program) throw invalid('settings.worker-unknown', { name, known });
  if (!program.found)
    throw new Refusal('not_found', say('settings.worker-not-found', { label: program.label }));
}

export const planSettings: Planner<'settings.set'> = (
  { brain },
  { type: _type, follow, project, telegram, ...chosen },
) => {
  const host = brain.host();
  const { settings: before, suggested } = host;
  if (!suggested) throw new Refusal('unavailable', say('settings.serve-only'));
  const settings: Partial<Settings> = { ...chosen };

  const follows = before.transcripts !== null;
  if ((follow ?? follows) !== follows || 'transcriptsFolder' in chosen) {
    const folder = { ...before, ...chosen }.transcriptsFolder ?? suggested.transcripts;
    settings.transcripts = (follow ?? follows) ? folder : null;
  }
  if (telegram !== undefined) {
    const token = telegram?.token ?? before.telegram?.token ?? '';
    const language = telegram?.language ?? before.telegram?.language;
    settings.telegram = telegram && {
      token,
      chatId: telegram.chatId,
      ...(language && { language }),
    };
  }

  refuseFixed(host, settings, project?.folder === undefined ? undefined : project.name);
  if (project && project.folder === undefined && !repositoryOf(host, project.name))
    throw invalid('jobs.repository-required', { project: project.name });
  if (settings.telegram?.token === '') throw invalid('settings.telegram-token-required');
  const added = (settings.otherWorkers ?? []).filter((name) => !before.otherWorkers.includes(name));
  for (const name of [settings.worker, ...added]) if (name) requireFound(host, name);
  return { summary: say('settings.saved-the-settings'), host: { settings, project } };
};
