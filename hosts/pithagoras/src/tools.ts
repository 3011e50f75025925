/** Registers the manifest's tools with a chat's pi. */
import { prepareArguments } from "./arguments.ts";
import type { Connection } from "./connection.ts";
import type { Pi } from "./portal.ts";
import type { Tool } from "./protocol.ts";

export function registerTools(pi: Pi, chat: string, tools: Tool[], plugin: Connection): void {
  function explain(name: string, error: unknown): never {
    // A chat keeps its tools until its pi reloads, which can be long after a stop.
    if (plugin.stopping) throw new Error("refused: this extension has been switched off or is being updated.");
    plugin.report(`The tool ${name}`, error);
    throw new Error(`refused: ${name} failed unexpectedly. The portal's log says why.`);
  }

  for (const { sequential, promptGuidelines, ...definition } of tools) {
    const { name } = definition;
    const prepare = (params: unknown) => prepareArguments(definition.parameters, params ?? {});
    pi.registerTool({
      ...definition,
      ...(promptGuidelines.length > 0 && { promptGuidelines }),
      ...(sequential && { executionMode: "sequential" }),
      constrainedSampling: { type: "json_schema", strict: "prefer" },
      prepareArguments: prepare,
      async execute(_callId: string, params: unknown) {
        // Again, since pi's coercion can make a 0 of "0".
        const { value } = await plugin
          .call({ type: "tool", name, chat }, Buffer.from(JSON.stringify(prepare(params))))
          .catch((error) => explain(name, error));
        if (value.kind === "refused") throw new Error(value.message);
        return { content: [{ type: "text", text: value.text }], details: value.details };
      },
    });
  }
}
