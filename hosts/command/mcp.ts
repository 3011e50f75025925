/** `pithagoras-docs mcp`: the manifest's tools, over MCP on standard input and output. */
import {
  CLIENT_INFO_META_KEY,
  type Implementation,
  type JSONRPCMessage,
  type Tool as McpTool,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { setTimeout as sleep } from "node:timers/promises";
import { version } from "../../package.json";
import { NAME } from "../common/places.ts";
import type { Tool } from "../pithagoras/src/protocol.ts";
import { existing, type Given } from "./options.ts";
import { Session } from "./session.ts";
import { Stdio } from "./stdio.ts";

/** Clients give up on a call that shows no sign of life. */
const PROGRESS_MS = 15_000;
/** How long the last requests get once the input has ended. */
const LAST_ANSWERS_MS = 1500;

const describe = ({ name, label, description, parameters, sequential }: Tool): McpTool => ({
  name,
  title: label,
  description,
  inputSchema: parameters as McpTool["inputSchema"],
  annotations: { readOnlyHint: !sequential, openWorldHint: false },
});

/** The older protocol names the client once, and the newer one in every request. */
function clientName(message: JSONRPCMessage): string | undefined {
  if (!("method" in message)) return undefined;
  const info = message.params?.clientInfo ?? message.params?._meta?.[CLIENT_INFO_META_KEY];
  const name = (info as Implementation | undefined)?.name;
  return typeof name === "string" && name.trim() ? name : undefined;
}

/** Gives the function that stops it. */
function showProgress({ mcpReq }: ServerContext): () => void {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return () => {};
  let progress = 0;
  const notify = () =>
    mcpReq.notify({ method: "notifications/progress", params: { progressToken, progress: ++progress } });
  const timer = setInterval(() => void notify().catch(() => {}), PROGRESS_MS);
  return () => clearInterval(timer);
}

/** The low-level server, since the plugin checks the arguments and words the refusals. */
function serverOf(session: Session, tools: Tool[]): Server {
  const instructions = tools.flatMap((tool) => tool.promptGuidelines.map((line) => `- ${line}`)).join("\n");
  const server = new Server({ name: NAME, version }, { capabilities: { tools: {} }, instructions });
  server.setRequestHandler("tools/list", () => ({ tools: tools.map(describe) }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${params.name}.`);
    const stopProgress = showProgress(context);
    const answer = await session
      .call(tool, params.arguments, context.mcpReq.signal)
      .catch((error: Error) => ({ kind: "refused" as const, message: `refused: ${error.message}` }));
    stopProgress();
    if (answer.kind === "refused") return { content: [{ type: "text", text: answer.message }], isError: true };
    return { content: [{ type: "text", text: answer.text }] };
  });
  return server;
}

export async function mcp({ data, positionals: [folder = "."] }: Given): Promise<never> {
  const session = new Session({ data, path: existing(folder, "folder"), adds: true });
  const tools = await session.tools();
  const transport = new Stdio((message) => {
    const name = clientName(message);
    if (name) session.introduce(name);
  });
  serveStdio(() => serverOf(session, tools), { transport, onerror: ({ message }) => console.error(message) });
  await transport.ended;
  await Promise.race([transport.answered(), sleep(LAST_ANSWERS_MS)]);
  process.exit(0);
}
