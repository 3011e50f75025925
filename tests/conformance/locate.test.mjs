import test from "node:test";
import { answers, setUp } from "../support/index.mjs";

test("a quote is located as doc_edit would find it, and a passage by its context", async (t) => {
  const { site } = await setUp(t);
  const text = "# 🎈 Pets\n\nThe black cat sleeps on the sofa all day.\n\nA white cat hunts in the garden at night.\n";
  const doc = await site.make(text);
  const thread = (await doc.comment("white cat hunts")).id;
  await doc.rewrite(`Draft\n\n${text}`);
  const [first, second] = [text.indexOf("cat"), text.lastIndexOf("cat")].map((start) => ({ start, end: start + 3 }));
  for (const [more, ranges] of [
    [{}, []],
    [{ all: true }, [first, second]],
    [{ thread }, [second]],
    [{ thread: "none" }, []],
    [{ quote: "" }, []],
    [{ quote: "dog" }, []],
    [{ prefix: "sofa all day.\n\nA white ", suffix: " hunts in the garden at night.\n" }, [second]],
  ]) {
    await answers(doc.ask("POST", "/locate", { revision: 1, quote: "cat", ...more }), 200, { ranges });
  }
  await answers(doc.ask("POST", "/locate", { revision: 3, quote: "cat" }), 404, { reason: "no_revision" });
});
