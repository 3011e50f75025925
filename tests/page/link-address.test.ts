import assert from "node:assert/strict";
import { test } from "node:test";
import { completeAddress, relativeAddress, wikiName } from "../../web-client/src/features/links/address";
import { renamesBetween } from "../../web-client/src/features/links/renames";

function completes(scheme: string, addresses: string) {
  for (const typed of addresses.split(" ")) assert.equal(completeAddress(typed), scheme + typed);
}

test("a site gets https, and a local server http", () => {
  completes("https://", "example.com www.example.md docs.rs/serde example.org:8443/a?b#c müller.de example.com/@name");
  completes("http://", "localhost:3000 127.0.0.1/status");
});

test("a mail address gets mailto", () => completes("mailto:", "first.last+tag@example.co.uk a@example.com?subject=Hi"));

test("files, anchors and whole addresses stay as they are", () => {
  completes("", "notes.md notes.md#top ../a.com images/a@2x.png logo@2x.png report.v2.pdf #top /root README v1.2");
  completes("", "https://example.com mailto:a@example.com tel:+123 ftp://me@example.com");
});

test("a suggested document gets a relative address that Markdown reads whole", () => {
  assert.equal(relativeAddress("a/b/from.md", "a/c/to.md"), "../c/to.md");
  assert.equal(relativeAddress("from.md", "a/to.md"), "a/to.md");
  assert.equal(relativeAddress("a/from.md", "a/Köln: 100% (#1).md"), "Köln%3A%20100%25%20%28%231%29.md");
});

test("a suggested wiki link is as short as tells the document from the others", () => {
  const documents = ["index.md", "a/Index.md", "a/plan.md", "b/replan.markdown"].map((path) => ({ path }));
  assert.deepEqual(
    documents.map(({ path }) => wikiName(path, documents)),
    ["/index", "a/Index", "plan", "replan.markdown"],
  );
});

test("a heading is renamed when a new one stands in its place", () => {
  const renames = (before: string, after: string) =>
    renamesBetween(before.split(","), after.split(",")).map(({ from, to }) => `${from} → ${to}`);
  assert.deepEqual(renames("A,B,C,D", "A,X,C,Y"), ["B → X", "D → Y"]);
  assert.deepEqual(renames("A,Dates,C", "A,Crew,Dates and times,C"), ["Dates → Dates and times"]);
  for (const after of ["A,C", "B,C,A", "A,,C", "A,B,X,C", "A,C,X"])
    assert.deepEqual(renames("A,B,C", after), [], after);
});
