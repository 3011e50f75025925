// A ten-page plan, and what a scripted agent makes of it when asked to tighten it.
import fs from "node:fs";

export const PLAN = fs.readFileSync(new URL("tool-library.md", import.meta.url), "utf8");

export const EDITS = [
  ["anybody who lives within walking distance", "every household on the estate"],
  ["are hoping that it might be possible to use", "ask to use"],
  ["a safe door", "a steel door"],
  ["| Summer | 130 | 70 |", "| Summer | 120 | 70 |"],
  [" Needless to say, we will keep an eye on them.", ""],
  [
    "Nobody asked for a lathe. A great many people asked for a ladder.",
    "Nobody asked for a lathe. **Everybody** asked for a ladder.",
  ],
  ["There are no fines.", "**There are no fines.**"],
  [
    "- [ ] Install a sink with hot water\n",
    "- [ ] Install a sink with hot water\n- [ ] Mount two fire extinguishers\n",
  ],
  ["loan_days: 7", "loan_days: 5"],
  ["| May | The spring sale |\n", ""],
];

const REQUEST = "Tighten the plan for the committee, and check its numbers.";

/** Has the chat's agent, which is real pi, read `doc` and make the edits. */
export async function revise(host, doc, chat) {
  const { revision } = await doc.read();
  host.model.call("doc_read", { id: doc.id });
  host.model.call("doc_edit", doc.edits(revision, ...EDITS));
  host.model.call("doc_comment", {
    id: doc.id,
    quote: "150 households",
    comment: "The budget only breaks even at about 170. Should this number match it?",
  });
  host.model.say("I made the request direct, cut some filler and corrected the summer figure.");
  await host.prompt(REQUEST, chat);
  await host.idle(chat);
}
