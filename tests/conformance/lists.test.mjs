import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { answers, ID, like, MB, PLAN, Project, setUp, TEXT, TIME } from "../support/index.mjs";

test("a folder without documents is not listed, and listing makes nothing in it", async (t) => {
  const { portal, site } = await setUp(t);
  await answers(portal.request("GET", "/folders"), 200, { folders: [], version: TEXT });
  await answers(portal.request("GET", `/chats/${site.chat.id}/documents`), 200, {
    folder: { id: site.id, name: "site", path: site.path },
    documents: [],
  });
  assert.deepEqual(fs.readdirSync(site.path), []);
});

test("each folder is listed once with its chats, folders by name and documents by title", async (t) => {
  const { portal, site } = await setUp(t);
  const second = portal.addChat(site.path);
  const blog = new Project(portal, "blog");
  site.put("a.md", "# Zebra é\n");
  site.put("z.md", "# apple\n");
  blog.put("post.md", "# Post\n");
  const counts = { openThreads: 0, answeredThreads: 0, askingThreads: 0 };
  await answers(portal.request("GET", "/folders"), 200, {
    folders: [
      { id: blog.id, name: "blog", path: blog.path, documents: [{ title: "Post" }] },
      {
        id: site.id,
        chats: [site.chat, second].map(({ id, title }) => ({ id, title })),
        documents: [
          { name: "z.md", title: "apple" },
          {
            id: ID,
            name: "a.md",
            title: "Zebra é",
            scope: "project",
            chat: null,
            revision: 1,
            size: 11,
            modified: TIME,
            ...counts,
          },
        ],
      },
    ],
  });
  assert.deepEqual(fs.readdirSync(site.path), ["documents"]);
});

test("only plain Markdown files directly in the folder are documents", async (t) => {
  const { site } = await setUp(t);
  for (const name of [
    "kept.md",
    "LOUD.MD",
    ".hidden.md",
    "notes.txt",
    "long.markdown",
    "back\\slash.md",
    "bell\u0007.md",
  ])
    site.put(name, "text\n");
  site.put("big.md", "x".repeat(MB + 1));
  fs.mkdirSync(site.file("below.md"));
  site.put("below.md/inner.md", "text\n");
  fs.symlinkSync("kept.md", site.file("link.md"));
  fs.writeFileSync(path.join(site.path, "elsewhere.md"), "text\n");
  fs.linkSync(path.join(site.path, "elsewhere.md"), site.file("twin.md"));
  assert.deepEqual((await site.listed()).map((doc) => doc.name).sort(), ["LOUD.MD", "kept.md"]);
});

test("a chat's list has every document of its folder and marks those of other chats", async (t) => {
  const { portal, site } = await setUp(t);
  const other = portal.addChat(site.path);
  await answers(site.post({ title: "A shared" }), 201);
  await answers(site.post({ title: "B mine", scope: "chat", chat: site.chat.id }), 201, {
    scope: "chat",
    chat: site.chat.id,
  });
  await answers(site.post({ title: "C theirs", scope: "chat", chat: other.id }), 201);
  const { documents } = await answers(portal.request("GET", `/chats/${site.chat.id}/documents`), 200);
  assert.deepEqual(
    documents.map((doc) => Boolean(doc.otherChat)),
    [false, false, true],
  );
  like(documents[2], { chat: other.id, chatTitle: other.title });
  await answers(portal.request("GET", "/chats/no-such-chat/documents"), 404);
});

test("a folder whose store is not usable is named as a problem and the others are listed", async (t) => {
  const { portal, site } = await setUp(t);
  const blog = new Project(portal, "blog");
  for (const project of [site, blog]) project.put("plan.md", PLAN);
  const decoy = path.join(portal.root, "decoy");
  await portal.restart(() => {
    fs.mkdirSync(decoy);
    fs.mkdirSync(portal.dataDir, { recursive: true, mode: 0o700 });
    fs.symlinkSync(decoy, path.join(portal.dataDir, site.id));
  });
  await answers(portal.request("GET", "/folders"), 200, {
    folders: [{ id: blog.id }],
    problems: [{ id: site.id, name: "site", path: site.path, error: TEXT }],
  });
  await answers(portal.request("GET", `/chats/${site.chat.id}/documents`), 503);
  assert.ok(
    !(await site.agent.refuses("refused", "doc_list")).includes(portal.dataDir),
    "the agent is not told where the store is",
  );
  assert.deepEqual(fs.readdirSync(decoy), []);
});
