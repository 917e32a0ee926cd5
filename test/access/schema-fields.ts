import { z } from 'zod';
import { actionSchema } from '@/lib/contract/write';

/** The parts of a schema, each with its step in a path and the way to its values. */
function partsOf(schema): [string, z.ZodType, (value) => unknown[]][] {
  // A finding's fix is a whole action, and actions are covered one by one.
  if (schema === actionSchema) return [];
  if (schema instanceof z.ZodObject)
    return Object.entries(schema.shape).map(([key, inner]) => [
      `.${key}`,
      inner,
      (value) => [value[key]],
    ]);
  if (schema instanceof z.ZodArray)
    return [['[]', schema.element, (value) => (Array.isArray(value) ? value : [])]];
  if (schema instanceof z.ZodRecord) return [['[]', schema.valueType, Object.values]];
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(partsOf);
  return schema.def.innerType ? partsOf(schema.def.innerType) : [];
}

const isFilled = (value) =>
  value !== undefined &&
  value !== null &&
  value !== '' &&
  (typeof value !== 'object' || Object.keys(value).length > 0);

/** The paths of the fields of `schema` that none of `values` fills in. */
export function emptyFields(schema, values: unknown[], path: string): string[] {
  const filled = values.filter(isFilled);
  if (filled.length === 0) return [path];
  return partsOf(schema).flatMap(([step, inner, valuesIn]) =>
    emptyFields(inner, filled.flatMap(valuesIn), path + step),
  );
}
