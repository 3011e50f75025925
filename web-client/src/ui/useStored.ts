import { useState } from "react";
import { usePortal } from "./services";

/** A choice that this browser remembers. Null until it is made. */
export function useStored(name: string): [string | null, (value: string) => void] {
  const { local } = usePortal().ui.storage;
  const key = `pithagoras-docs/${name}`;
  const [value, setValue] = useState(() => local.get(key));
  return [
    value,
    (next) => {
      local.set(key, next);
      setValue(next);
    },
  ];
}
