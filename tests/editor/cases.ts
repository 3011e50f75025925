/** Tables of edits and the text that each gives. `‸` is the caret and `«…»` the selection. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { undo, undoDepth } from "prosemirror-history";
import { commands } from "../../web-client/src/editor/commands";
import { keys } from "../../web-client/src/editor/keys";
import { readsBack, Session } from "./session";

export type Action = (session: Session) => unknown;
export type Case = [name: string, before: string, actions: Action[], after: string];

/** Inserts text, which nothing reads as Markdown. */
export const type = (text: string) => (session: Session) => session.type(text);
export const typeKeys = (text: string) => (session: Session) => session.keys(text);
export const paste = (text: string) => (session: Session) => session.paste(text);
export const press = (key: string) => (session: Session) => session.run(keys[key]!);
export const run = (name: keyof typeof commands) => (session: Session) => session.run(commands[name]);
export const cut: Action = (session) => session.apply((tr) => tr.deleteSelection());
export const enter = press("Enter");

/** Each also has to read back as it is shown, and to be undone to the byte. */
export function testCases(cases: Case[]): void {
  for (const [name, before, actions, after] of cases)
    test(name, () => {
      const session = Session.at(before);
      const original = session.markdown;
      for (const action of actions) action(session);
      assert.equal(session.markdown, after);
      assert.ok(readsBack(session));
      while (undoDepth(session.state)) session.run(undo);
      assert.equal(session.markdown, original);
    });
}
