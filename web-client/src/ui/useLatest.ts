import { useInsertionEffect, useRef } from "react";

/** For callbacks that outlive a render: the value as of the last one, set before any layout effect runs. */
export function useLatest<Value>(value: Value): { readonly current: Value } {
  const latest = useRef(value);
  useInsertionEffect(() => {
    latest.current = value;
  });
  return latest;
}
