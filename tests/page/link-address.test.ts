import assert from "node:assert/strict";
import { test } from "node:test";
import { completeAddress } from "../../web-client/src/features/toolbar/address";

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
