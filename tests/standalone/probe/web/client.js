export default function start(portal) {
  const { createElement: h, useEffect, useState } = portal.React;
  const probe = (globalThis.probe = { portal, calls: [], mayClose: true });

  function Page() {
    portal.locale.use();
    const query = new URLSearchParams(globalThis.location.search);
    const [modal, setModal] = useState(query.has("modal"));
    if (modal) return h(portal.ui.Modal, { title: "A draft", unsaved: true, onClose: () => setModal(false) }, "Words");
    const text = query.get("text") ?? "";
    return h("div", null, h("p", null, portal.tp(1200, "{n} probe", "{n} probes")), h(portal.ui.Markdown, null, text));
  }

  function Panel({ panel }) {
    useEffect(() => panel.guardClose(() => probe.mayClose), [panel]);
    return h("p", null, `Opened with ${panel.params}`);
  }

  function Watcher({ chat }) {
    useEffect(() => portal.chats.on(chat.id, ({ calls }) => probe.calls.push(calls[0] ?? null)), [chat.id]);
    return null;
  }

  function Card({ call, card }) {
    if (call.details?.text === "throw") throw new Error("a broken card");
    return call.status === "done" ? h("p", null, `Echoed ${call.details.text}`) : card;
  }

  portal.locale.add("de", { Probe: "Sonde", "{n} probes": { one: "{n} Sonde", other: "{n} Sonden" } });
  portal.slots.register("nav.page", { id: "page", title: "Probe", component: Page });
  portal.slots.register("chat.panel", { id: "panel", title: "Probe", component: Panel });
  portal.slots.register("chat.background", { id: "watcher", component: Watcher });
  portal.slots.register("chat.tool", { id: "card", tool: "probe_echo", component: Card });
}
