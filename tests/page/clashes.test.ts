import assert from "node:assert/strict";
import { test } from "node:test";
import { resolveParts } from "../../web-client/src/session/saving/conflict";
import { mapTyping } from "../../web-client/src/session/saving/mapping";

test("Both sets sentences, lines and blocks apart as what they are", () => {
  for (const [before, mine, theirs, wanted] of [
    ["One. ", "Mine.", "Theirs.", "One. Mine. Theirs."],
    ["", "Mine. ", "Theirs. ", "Mine. Theirs. "],
    ["- a\r\n", "- mine\r\n", "- theirs\r\n", "- a\r\n- mine\r\n- theirs\r\n"],
    ["- a\r\n", "- mine", "- theirs", "- a\r\n- mine\r\n- theirs"],
    ["", "# Mine", "# Theirs", "# Mine\n# Theirs"],
    ["| a |", " mine ", " theirs ", "| a | mine  theirs "],
    ["One. ", "", "Theirs.", "One. Theirs."],
  ] as const)
    assert.equal(
      resolveParts([{ text: before }, { base: "", mine, theirs }], () => "both"),
      wanted,
    );
});

test("added or removed lines are left to the server's merge, as the other side may have the same", () => {
  assert.equal(mapTyping("- a\n- b\n", "- a\n- new\n- b\n", "- a\n- new\n- b\n- c\n"), null);
  assert.equal(mapTyping("a\nb\nc\nd\n", "a\nc\nd\n", "a\nb\nc\nD\n"), null);
});
