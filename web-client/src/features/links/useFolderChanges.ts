import { useEffect, useState } from "react";
import { useApi } from "../../ui/services";

/** While someone types, every save is a change. */
const AT_MOST_EVERY_MS = 1000;

/** A number that grows when a document of the folder may have been changed, made, moved or deleted. */
export function useFolderChanges(): number {
  const api = useApi();
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function count() {
      timer = undefined;
      setChanges((count) => count + 1);
    }
    const stop = api.listEvents.listen({ documents: () => void (timer ??= setTimeout(count, AT_MOST_EVERY_MS)) });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [api]);
  return changes;
}
