/** Gives each control its `value` and `onChange`, as in `<TextField {...bind('name')} />`. */
export function bindFields<Fields>(
  fields: Fields,
  edit: (change: NoInfer<Partial<Fields>>) => void,
) {
  return <Name extends keyof Fields>(name: Name) => ({
    value: fields[name],
    onChange: (value: Fields[Name]) => {
      const change: Partial<Fields> = {};
      change[name] = value;
      edit(change);
    },
  });
}
