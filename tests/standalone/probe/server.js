export default function start(portal) {
  portal.router.post("/echo/:word", portal.http.json(), (req, res) =>
    res.json({ url: req.url, word: req.params.word, body: req.body }),
  );
  portal.chats.extend((pi) =>
    pi.registerTool({
      name: "probe_echo",
      label: "Echo",
      description: "Gives its text back.",
      parameters: { type: "object", properties: { text: { type: "string" } } },
      execute: async (_call, { text }) => ({ content: [{ type: "text", text }], details: { text } }),
    }),
  );
  return () => portal.log("stopped");
}
