import { useEffect, useState } from "react";

/** What `ask` gives, asked again whenever it is another function or `version` changes. The last answer stays until the next is there. */
export function useAnswer<Answer>(
  ask: () => Promise<Answer>,
  version?: unknown,
): {
  answer?: Answer;
  failure?: unknown;
  isCurrent: boolean;
} {
  const [last, setLast] = useState<{ ask?: unknown; answer?: Answer; failure?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (answer) => wanted && setLast({ ask, answer }),
      (failure) => wanted && setLast(({ answer }) => ({ ask, answer, failure })),
    );
    return () => void (wanted = false);
  }, [ask, version]);
  return { answer: last.answer, failure: last.failure, isCurrent: last.ask === ask };
}
