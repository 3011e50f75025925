// Generated from docs-host-api by `UPDATE_TYPES=1 cargo test --release --workspace`.

export type Manifest = { 
/**
 * Matched in this order.
 */
routes: Array<Route>, 
/**
 * The page in the sidebar. The package's browser code draws it, as it does the panel and the cards.
 */
page: View | null, 
/**
 * The panel beside a chat.
 */
panel: View | null, 
/**
 * The tools whose calls have a card in the chat.
 */
cards: Array<string>, 
/**
 * The agent's tools.
 */
tools: Array<Tool>, 
/**
 * Which calls of pi's own tools the plugin is told of.
 */
hooks: Hooks, };

export type Route = { 
/**
 * Comes back as [`Request::name`](crate::Request::name).
 */
name: string, 
/**
 * The HTTP method.
 */
method: Method, 
/**
 * In Express's notation: `/folders/:folder`.
 */
path: string, 
/**
 * What the host reads before it calls.
 */
body: Body, };

export type Method = "get" | "post" | "put" | "delete";

export type Body = { "type": "none" } | { "type": "json", limit: number, } | { "type": "bytes", limit: number, };

export type View = { 
/**
 * The id that the browser code registers it under.
 */
id: string, 
/**
 * Its English title.
 */
title: string, };

export type Tool = { 
/**
 * What the model calls.
 */
name: string, 
/**
 * What people see.
 */
label: string, 
/**
 * What the model reads about it.
 */
description: string, 
/**
 * Its line in the system prompt's list of tools.
 */
promptSnippet: string, 
/**
 * Bullets for the system prompt.
 */
promptGuidelines: Array<string>, 
/**
 * Whether pi runs it apart from the other calls of one model message.
 */
sequential: boolean, 
/**
 * A JSON Schema of `type: "object"`.
 */
parameters: object, };

export type Hooks = { 
/**
 * Names of pi's tools that take a `path`.
 */
tools: Array<string>, 
/**
 * Endings of the real path, in any case.
 */
suffixes: Array<string>, 
/**
 * Whether the plugin is told of the agents' turns.
 */
turns: boolean, };

export type Start = { 
/**
 * The real path of the package's own data folder, which exists.
 */
dataDir: string, 
/**
 * Where agents run.
 */
executor: Executor, 
/**
 * How often to look for outside changes while a stream is open; 0 for never.
 */
pollMs: number, 
/**
 * How often the host writes a comment line on each stream.
 */
pingMs: number, 
/**
 * The quiet time before a wake.
 */
wakeMs: number, 
/**
 * How long a wake may take.
 */
wakeLimitMs: number, };

export type Executor = "host" | "container";

export type StreamId = number;

export type Call = { "type": "route" } & Request | { "type": "streamClosed", stream: StreamId, } | { "type": "tool" } & ToolUse | { "type": "toolCall" } & HookedCall | { "type": "toolResult", call: HookedCall, isError: boolean, } | { "type": "turn", chat: string, turn: Turn, } | { "type": "client", event: ClientEvent, } | { "type": "clientToolCall", call: HookedCall, change: Change | null, };

export type Request = { 
/**
 * The route's name.
 */
name: string, 
/**
 * The path's parameters, decoded.
 */
params: { [key in string]?: string }, 
/**
 * The query, decoded. Of a repeated key, the last value.
 */
query: { [key in string]?: string }, 
/**
 * Where events go if the answer is [`Response::Stream`].
 */
stream: StreamId, };

export type Response = { "kind": "whole", status: number, headers: Array<[string, string]>, } | { "kind": "stream" };

export type ToolUse = { 
/**
 * The tool's name.
 */
name: string, 
/**
 * The calling chat's id.
 */
chat: string, };

export type ToolAnswer = { "kind": "done", text: string, details: unknown, } | { "kind": "refused", message: string, };

export type HookedCall = { 
/**
 * The calling chat's id.
 */
chat: string, 
/**
 * The tool's name.
 */
tool: string, 
/**
 * pi's id for the call, the same before and after it.
 */
callId: string, 
/**
 * The absolute real path of the file, which need not exist.
 */
path: string, 
/**
 * The line that a read starts at, if it names one.
 */
fromLine: number | null, 
/**
 * How many lines a read asks for. After the call, how many it gave if pi cut it short.
 */
lineCount: number | null, };

export type Verdict = { "kind": "allow" } | { "kind": "block", reason: string, };

export type Turn = { "stage": "prompt", 
/**
 * The start of the message.
 */
text: string, } | { "stage": "start" } | { "stage": "end" };

export type TurnNote = { 
/**
 * pi's `customType`.
 */
customType: string, 
/**
 * The words.
 */
content: string, };

export type Client = { 
/**
 * Starts with [`Client::ID_PREFIX`]. It is the same after a restart of the host.
 */
id: string, 
/**
 * What it calls itself.
 */
name: string, 
/**
 * The real path of the folder that it works in. The host sees to it that a chat works there.
 */
folder: string, 
/**
 * Where the portal's pages are, such as `http://127.0.0.1:4870`; empty if that is not known.
 */
origin: string, 
/**
 * False for one that only reports the calls of its own tools, and cannot be asked.
 */
listed: boolean, };

export type ClientEvent = { "kind": "joined", client: Client, } | { "kind": "cancelled", id: string, } | { "kind": "left", id: string, };

export type Change = { "kind": "write", content: string, } | { "kind": "edit", old: string, new: string, all: boolean, };

export type Answer = { "type": "route", "value": Response } | { "type": "tool", "value": ToolAnswer } | { "type": "toolCall", "value": Verdict } | { "type": "turn", "value": TurnNote | null } | { "type": "noted" };

export type Emit = { "type": "log", line: string, } | { "type": "event", stream: StreamId, event: string, id: string | null, data: string, };

export type Batch = { 
/**
 * The chat's folder that the file calls are about. They get the rights of the agents that work in it.
 */
folder: string | null, 
/**
 * The chat that is calling a tool. Its agent's rights apply as well.
 */
chat: string | null, 
/**
 * Whether the first error is the last outcome.
 */
stopAtError: boolean, calls: Array<HostCall>, };

export type HostCall = { "type": "chats" } | { "type": "chat", id: string, } | { "type": "folders" } | { "type": "hasSession", path: string, } | { "type": "sandboxOn" } | { "type": "folder", base: string, rel: string, direct: boolean, } | { "type": "identity", base: string, rel: string, direct: boolean, } | { "type": "list", base: string, rel: string, } | { "type": "readBytes", base: string, rel: string, plain: boolean, unlessChange: string | null, } | { "type": "readLarge", base: string, rel: string, limit: number, } | { "type": "create", base: string, name: string, } | { "type": "replace", base: string, name: string, expected: Expected | null, } | { "type": "release", handle: Handle, } | { "type": "recheck", handle: Handle, } | { "type": "renameFile", base: string, name: string, to: string, expect: Identity | null, } | { "type": "removeFile", base: string, name: string, alone: boolean, expect: Identity | null, } | { "type": "makeFolder", base: string, name: string, } | { "type": "sweepTemp", base: string, } | { "type": "lstat", path: string, } | { "type": "canRead", dir: string, } | { "type": "moveFolderIn", from: string, to: string, } | { "type": "wake", chat: string, messages: Array<WakeMessage>, limitMs: number, } | { "type": "awaitRun", chat: string, message: WakeMessage, } | { "type": "hold", base: string, name: string, expected: Expected, };

export type Expected = { change: string, mtime: number, };

export type Handle = number;

export type Identity = { dev: string, ino: string, };

export type WakeMessage = { customType: string, content: string, details: unknown, };

export type Served = "done" | { "flag": boolean } | { "chats": Array<Chat> } | { "chat": Chat | null } | { "path": string } | { "paths": Array<string> } | { "identity": Identity } | { "listing": { entries: Array<Entry>, truncated: boolean, } } | "unchanged" | { "file": { facts: Facts, } } | { "written": { facts: Facts, handle: Handle | null, } } | { "displaced": { mtime: number, } } | { "stat": Stat } | { "notWoken": WakeFailure } | { "runEnded": RunEnd } | { "held": Handle };

export type Chat = { id: string, title: string, 
/**
 * The real path of its folder; none when that is gone.
 */
folder: string | null, };

export type Facts = { size: number, mtime: number, 
/**
 * Differs whenever the file may have changed. Only good for comparing.
 */
change: string, };

export type Entry = { name: string, 
/**
 * A link that stays inside `base` has its target's kind. A pipe is a `File`.
 */
kind: Kind, link: boolean, size: number, mtime: number, };

export type Kind = "file" | "dir" | "link" | "other";

export type Stat = { kind: Kind, identity: Identity, nlink: number, 
/**
 * Its `change` compares only with that of another `Stat`.
 */
facts: Facts, 
/**
 * When it was made, in decimal nanoseconds since 1970; none where the file system does not say.
 */
birthNs: string | null, };

export type WakeFailure = { "cause": "noAgent" } | { "cause": "notStarted", message: string, } | { "cause": "timedOut" } | { "cause": "unheard" } | { "cause": "rejected", message: string, } | { "cause": "stopping" };

export type RunEnd = "finished" | "failed" | "dropped";

export type HostError = { code: ErrorCode, 
/**
 * The system's name for the cause, such as `ENOSPC` or `EACCES`. Only with [`ErrorCode::Failed`].
 */
errno: string | null, message: string, };

export type ErrorCode = "invalid" | "missing" | "conflict" | "exists" | "too_large" | "failed";
