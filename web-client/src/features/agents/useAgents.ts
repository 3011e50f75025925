import { useEffect, useMemo, useSyncExternalStore } from "react";
import type { Agent } from "../../api/wire";
import { Fetcher } from "../../lib/Fetcher";
import { useApi } from "../../ui/services";

interface Events {
  listen(listeners: { open(): void; agents(): void }): () => void;
}

/** The outside agents that are connected, kept current by a stream that the view holds anyway. */
export function useAgents(events: Events): Agent[] {
  const api = useApi();
  const feed = useMemo(() => new Fetcher(api.agents), [api]);
  useEffect(() => {
    const load = () => void feed.load();
    load();
    return events.listen({ open: load, agents: load });
  }, [feed, events]);
  return useSyncExternalStore(feed.changed.on, feed.snapshot).answer?.agents ?? [];
}

/** Its name, with a number if another in its folder has the same. */
export function labelOf(agent: Agent, agents: readonly Agent[]): string {
  const alike = agents.filter(({ name, folder }) => name === agent.name && folder === agent.folder);
  return alike.length > 1 ? `${agent.name} (${alike.indexOf(agent) + 1})` : agent.name;
}
