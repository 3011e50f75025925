import { useEffect, useState } from "react";
import { useOpenDocument } from "../../session/open";
import { useApi } from "../../ui/services";
import { useLatest } from "../../ui/useLatest";

/** Every save is a change, so a long text's links are asked for less often: each second, or each 11 at 1 MB. */
const gapMs = (characters: number) => 1000 + characters / 100;

/** A number that grows when a document of the folder may have been changed, made, moved or deleted. */
export function useFolderChanges(): number {
  const api = useApi();
  const length = useLatest(useOpenDocument().saved.text.length);
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function count() {
      timer = undefined;
      setChanges((count) => count + 1);
    }
    const stop = api.listEvents.listen({ documents: () => void (timer ??= setTimeout(count, gapMs(length.current))) });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [api, length]);
  return changes;
}
