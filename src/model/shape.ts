/** Checks the shape of JSON. zod's smallest build would be 7 of the 10 kB that `halfspace/model` may take. */

/** Returns a copy of the value with only the declared fields, in their order. Throws a `Misfit` if it has none. */
export type Shape<Value> = (value: unknown, path?: string) => Value;

/** Its message is the path to the part that does not fit: ".rules.0.threshold". */
export class Misfit extends Error {}

type Fields = Record<string, Shape<unknown>>;
type OptionalIn<F extends Fields> = {
  [Name in keyof F]: undefined extends ReturnType<F[Name]> ? Name : never;
}[keyof F];
type Flat<Value> = { [Name in keyof Value]: Value[Name] };
type RecordOf<F extends Fields> = Flat<
  { [Name in Exclude<keyof F, OptionalIn<F>>]: ReturnType<F[Name]> } & {
    [Name in OptionalIn<F>]?: ReturnType<F[Name]>;
  }
>;

export function passing<Value>(test: (value: unknown) => boolean): Shape<Value> {
  return (value, path) => {
    if (test(value)) return value as Value;
    throw new Misfit(path);
  };
}

export const string = passing<string>((value) => typeof value === 'string');
export const number = passing<number>(Number.isFinite);
export const boolean = oneOf<boolean>(false, true);
export const anyObject = passing<Record<string, unknown>>((value) => typeof value === 'object' && !!value);

export function oneOf<const Value>(...values: Value[]): Shape<Value> {
  return passing((value) => values.includes(value as Value));
}

export function optional<Value>(shape: Shape<Value>): Shape<Value | undefined> {
  return (value, path) => (value === undefined ? value : shape(value, path));
}

export function nullable<Value>(shape: Shape<Value>): Shape<Value | null> {
  return (value, path) => (value === null ? value : shape(value, path));
}

export function array<Item>(item: Shape<Item>): Shape<Item[]> {
  return (value, path) =>
    Array.from(passing<unknown[]>(Array.isArray)(value, path), (one, at) => item(one, `${path}.${at}`));
}

export function object<F extends Fields>(fields: F): Shape<RecordOf<F>> {
  return (value, path = '') => {
    const given = anyObject(value, path);
    const entries = Object.entries(fields).map(([name, shape]) => [
      name,
      shape(given[name], `${path}.${name}`),
    ]);
    return Object.fromEntries(entries.filter(([, field]) => field !== undefined)) as RecordOf<F>;
  };
}

/** The first shape that fits. If none does, the misfit is the one with the longest path. */
export function union<Shapes extends Shape<unknown>[]>(...shapes: Shapes): Shape<ReturnType<Shapes[number]>> {
  return (value, path) => {
    const misfits: Error[] = [];
    for (const shape of shapes) {
      try {
        return shape(value, path) as ReturnType<Shapes[number]>;
      } catch (misfit) {
        misfits.push(misfit as Error);
      }
    }
    throw misfits.reduce((a, b) => (b.message.length > a.message.length ? b : a));
  };
}
