/** Mends a tool's arguments where models commonly stray from its schema. */

export interface Schema {
  type?: string;
  enum?: string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Some providers fill in every optional parameter, with one of these where they mean none. An empty text is left for
 * the tool to judge, since it can mean something, as an empty replacement does.
 */
const isEmpty = (schema: Schema, value: unknown) =>
  value === null || value === 0 || (value === "" && (schema.type !== "string" || schema.enum !== undefined));

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    // pi's own check then tells the model that it is no array.
    return json;
  }
}

export function prepareArguments(schema: Schema, value: unknown): unknown {
  if (schema.type === "array") {
    const given = typeof value === "string" ? parsed(value) : value;
    const items = isObject(given) ? [given] : given;
    return Array.isArray(items) ? items.map((item) => prepareArguments(schema.items ?? {}, item)) : value;
  }
  const { properties, required = [] } = schema;
  if (!properties || !isObject(value)) return value;
  const given = Object.entries(value).filter(
    ([name, field]) => required.includes(name) || !isEmpty(properties[name] ?? {}, field),
  );
  return Object.fromEntries(given.map(([name, field]) => [name, prepareArguments(properties[name] ?? {}, field)]));
}
