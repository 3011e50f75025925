import { Menu } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import type { Overview } from "../../protocol.ts";
import { address, chatIn, currentPath, navigate } from "../address.ts";
import { signedOut } from "../api.ts";
import { overview, refresh, unreachable } from "../overview.ts";
import { extensionsLoaded } from "../portal/loader.ts";
import { fullId, type Registered, useEntries } from "../portal/slots.ts";
import { language } from "../settings.ts";
import { useStore } from "../store.ts";
import { t, tx } from "../texts.tsx";
import { Questions } from "../ui/dialogs.tsx";
import { Empty, RowsSkeleton } from "../ui/frames.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { ChatView } from "./ChatView.tsx";
import { ExtensionsView } from "./ExtensionsView.tsx";
import { chatTitle } from "./names.ts";
import { Part } from "./Part.tsx";
import { SettingsView } from "./SettingsView.tsx";
import { Sidebar } from "./Sidebar.tsx";

type View = { title: string; body: ReactNode };

const plainView = (title: string, content: ReactNode): View => ({
  title,
  body: <div className="sh-view">{content}</div>,
});

function viewAt(path: string, known: Overview, pages: Registered<"nav.page">[]): View | undefined {
  if (path === "/extensions") return plainView(t("Extensions"), <ExtensionsView extensions={known.extensions} />);
  if (path === "/settings") return plainView(t("Settings"), <SettingsView overview={known} />);
  const chat = known.chats.find(({ id }) => id === chatIn(path));
  if (chat) return { title: chatTitle(chat), body: <ChatView key={chat.id} chat={chat} overview={known} /> };
  const page = pages.find((entry) => path === `/x/${fullId(entry)}`);
  if (!page) return undefined;
  const body = (
    <div className="extension-page" key={page.key}>
      <Part entry={page}>
        <page.component />
      </Part>
    </div>
  );
  return { title: page.owner.t(page.title), body };
}

/** An extension may have made the chat a moment ago, so the host is asked before the page gives up. */
function NotFound() {
  const [sure, setSure] = useState(false);
  useEffect(() => void refresh().then(() => setSure(true)), []);
  return sure ? (
    <Empty>{t("There is nothing at this address. Its extension may be switched off.")}</Empty>
  ) : (
    <RowsSkeleton />
  );
}

function Workspace({ known }: { known: Overview }) {
  const path = useStore(currentPath);
  const pages = useEntries("nav.page");
  const loaded = useStore(extensionsLoaded);
  const offline = useStore(unreachable);
  const [menuOpen, setMenuOpen] = useState(false);
  const home = pages[0] ? `/x/${fullId(pages[0])}` : "/extensions";
  const waiting = !loaded || path === "/";
  const { title, body } =
    (!waiting && viewAt(path, known, pages)) ||
    (waiting ? plainView(t("Loading"), <RowsSkeleton />) : plainView(t("Not found"), <NotFound key={path} />));

  useEffect(() => {
    if (loaded && path === "/") navigate(home, { replace: true });
  }, [loaded, path, home]);
  useEffect(() => address.subscribe(() => setMenuOpen(false)), []);
  useEffect(() => {
    document.title = title;
  }, [title]);

  return (
    <div
      className="sh-app"
      data-menu={menuOpen ? "open" : "closed"}
      onKeyDown={({ key }) => key === "Escape" && setMenuOpen(false)}
    >
      <header className="sh-top-bar">
        <IconButton label={t("Menu")} icon={Menu} aria-expanded={menuOpen} onClick={() => setMenuOpen(!menuOpen)} />
        <h1>{title}</h1>
      </header>
      <Sidebar overview={known} pages={pages} offline={offline} />
      <div className="sh-scrim" onClick={() => setMenuOpen(false)} />
      <main>{body}</main>
    </div>
  );
}

export function App() {
  useStore(language);
  const known = useStore(overview);
  if (useStore(signedOut)) {
    return (
      <main className="sh-sign-in">
        <img src="/shell/icon.svg" alt="" />
        <h1>{t("This browser is not signed in")}</h1>
        <p>
          {tx("Run {command} in your folder, and open the address that it prints. It holds the key to this host.", {
            command: <code>pithagoras-docs</code>,
          })}
        </p>
      </main>
    );
  }
  return (
    <>
      {known && <Workspace known={known} />}
      <Questions />
    </>
  );
}
