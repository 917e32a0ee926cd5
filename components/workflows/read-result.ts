import { t } from '@/lib/client/words';

type Fields = Record<string, unknown>;

const SUMMARY_FIELDS = ['summary', 'text', 'message', 'output'];
const FOR_THE_ENGINE = ['reflected', 'tests'];

const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? { ...value } : {};

const isPlain = (value: unknown) => ['string', 'number', 'boolean'].includes(typeof value);

function plainFields(fields: Fields): [name: string, value: string][] {
  return Object.entries(fields).flatMap(([name, value]): [string, string][] => {
    const values = [value].flat();
    return values.length > 0 && values.every(isPlain) ? [[name, values.join(', ')]] : [];
  });
}

/** A worker may return anything. This is what of it can be put in words. */
export function readResult(payload: unknown) {
  const { result = payload } = fieldsOf(payload);
  const fields = isPlain(result) ? { summary: String(result) } : fieldsOf(result);
  const summaryField = SUMMARY_FIELDS.find((name) => typeof fields[name] === 'string');
  const { passed, failed, skipped, ...aboutTests } = fieldsOf(fields.tests);
  return {
    summary: summaryField && String(fields[summaryField]),
    testCounts: plainFields({ passed, failed, skipped }),
    facts: [
      ...plainFields({ tests: fields.tests }),
      ...plainFields(aboutTests).map(
        ([name, value]) => [t('workflows.tests', { name }), value] as const,
      ),
      ...plainFields(fields).filter(
        ([name]) => name !== summaryField && !FOR_THE_ENGINE.includes(name),
      ),
    ],
  };
}
