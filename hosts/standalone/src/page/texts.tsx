// Translation and number and date formats. The English text is the key.
import { Fragment, type ReactNode } from "react";
import { german } from "./german.ts";
import { language } from "./settings.ts";

type Vars = Record<string, string | number>;
type Moment = Date | number | string;
export type Strings = Record<string, string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string })>;
export type Table = { code: string; strings: Strings };

const fill = (text: string, vars: Vars = {}) =>
  text.replace(/\{(\w+)\}/g, (whole, name: string) => (Object.hasOwn(vars, name) ? String(vars[name]) : whole));

export const format = {
  number: (value: number, options?: Intl.NumberFormatOptions) => value.toLocaleString(language.value, options),
  date: (at: Moment, options?: Intl.DateTimeFormatOptions) => new Date(at).toLocaleDateString(language.value, options),
  time: (at: Moment, options?: Intl.DateTimeFormatOptions) => new Date(at).toLocaleTimeString(language.value, options),
  dateTime: (at: Moment, options?: Intl.DateTimeFormatOptions) => new Date(at).toLocaleString(language.value, options),
};

/** Looks in `tables`, then in the host's own. */
export function translator(tables: Set<Table>) {
  const find = (key: string) =>
    [...tables, { code: "de", strings: german }].find(
      ({ code, strings }) => code === language.value && Object.hasOwn(strings, key),
    )?.strings[key];
  const plain = (key: string) => {
    const found = find(key);
    return typeof found === "string" ? found : key;
  };
  return {
    t: (text: string, vars?: Vars) => fill(plain(text), vars),
    tp(count: number, one: string, other: string, vars?: Vars) {
      const found = find(other);
      const forms = typeof found === "object" ? found : { one, other };
      return fill(forms[new Intl.PluralRules(language.value).select(count)] ?? forms.other, {
        n: format.number(count),
        ...vars,
      });
    },
    tx: (text: string, vars: Record<string, ReactNode>): ReactNode =>
      plain(text)
        .split(/\{(\w+)\}/)
        .map((piece, index) => <Fragment key={index}>{index % 2 ? vars[piece] : piece}</Fragment>),
  };
}

export const { t, tx } = translator(new Set());
