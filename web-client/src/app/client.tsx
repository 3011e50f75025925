// The page's entry. The portal calls it, and may call it again in the same page with a new `portal`.
import "./styles.css";
import { FileText } from "lucide-react";
import type { Portal } from "../api/portal";
import { createApi } from "../api/routes";
import { Tabs } from "../api/Tabs";
import { Unsent } from "../api/Unsent";
import { Store } from "../lib/Signal";
import { guardDoubleClicks } from "../ui/double-click";
import { withServices, type Services } from "../ui/services";
import { DocumentsPage } from "./DocumentsPage";
import { languages } from "./languages";
import { registerChat } from "./registerChat";

export default function start(portal: Portal) {
  const tabs = new Tabs();
  const unsent = new Unsent(portal.ui.storage.session, tabs);
  const services: Services = { portal, tabs, unsent, api: createApi(portal, tabs), trashed: new Store(null) };
  for (const [code, strings] of Object.entries(languages)) portal.locale.add(code, strings);
  portal.slots.register("nav.page", {
    id: "documents",
    title: "Documents",
    icon: () => <FileText aria-hidden />,
    component: withServices<object>(services, DocumentsPage),
  });
  registerChat(services);
  const stops = [unsent.guardClosing(), guardDoubleClicks(), () => tabs.close()];
  return () => stops.forEach((stop) => stop());
}
