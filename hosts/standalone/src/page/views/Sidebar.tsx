import { MessageSquare, Plus, Puzzle, Settings, Trash2 } from "lucide-react";
import type { Chat, Overview } from "../../protocol.ts";
import { chatIn, currentPath, linkTo, navigate } from "../address.ts";
import { change } from "../overview.ts";
import { fullId, type Registered } from "../portal/slots.ts";
import { t } from "../texts.tsx";
import { confirm } from "../ui/dialogs.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { chatTitle, folderName } from "./names.ts";
import { Part } from "./Part.tsx";
import { useAttempt } from "./useAttempt.tsx";

type Page = Registered<"nav.page">;

function PageLink({ page }: { page: Page }) {
  const { icon: Icon = Puzzle } = page;
  return (
    <a className="sh-nav-link" {...linkTo(`/x/${fullId(page)}`)}>
      <Icon />
      <span>{page.owner.t(page.title)}</span>
    </a>
  );
}

async function startChat(workspace: string) {
  navigate(`/s/${(await change<Chat>("POST", "/sessions", { workspace })).id}`);
}

async function deleteChat(chat: Chat) {
  const title = t("Delete the chat “{title}”?", { title: chatTitle(chat) });
  const message = t("Its messages are deleted. Its files stay, and a folder is listed as long as it has a chat.");
  if (!(await confirm({ title, message, confirmLabel: t("Delete"), danger: true, deletes: true }))) return;
  if (chatIn(currentPath.value) === chat.id) navigate("/");
  await change("DELETE", `/sessions/${chat.id}`);
}

export function Sidebar({ overview, pages, offline }: { overview: Overview; pages: Page[]; offline: boolean }) {
  const { attempt, failure } = useAttempt();
  const folders = new Set([...overview.folders, ...overview.chats.map(({ workspace }) => workspace)]);
  return (
    <nav className="sh-sidebar" aria-label={t("Sidebar")}>
      <div className="sh-brand">
        <img src="/shell/icon.svg" alt="" />
        {t("Workspace")}
      </div>
      <div className="sh-nav-scroller">
        {pages.map((page) => (
          <Part key={page.key} entry={page} fallback={null}>
            <PageLink page={page} />
          </Part>
        ))}
        {[...folders].map((folder) => (
          <div key={folder}>
            <div className="sh-nav-group">
              <span title={folder}>{folderName(folder)}</span>
              <IconButton
                label={t("Start a chat in {folder}", { folder: folderName(folder) })}
                icon={Plus}
                onClick={() => attempt(() => startChat(folder))}
              />
            </div>
            <ul>
              {overview.chats
                .filter(({ workspace }) => workspace === folder)
                .reverse()
                .map((chat) => (
                  <li key={chat.id} className="sh-nav-chat">
                    <a className="sh-nav-link" {...linkTo(`/s/${chat.id}`)}>
                      {chat.status === "running" ? <i className="sh-pulse" /> : <MessageSquare />}
                      <span>{chatTitle(chat)}</span>
                    </a>
                    <IconButton
                      label={t("Remove the chat {title}", { title: chatTitle(chat) })}
                      icon={Trash2}
                      onClick={() => attempt(() => deleteChat(chat))}
                    />
                  </li>
                ))}
            </ul>
          </div>
        ))}
        {failure}
      </div>
      {offline && <p className="sh-offline">{t("The host does not answer.")}</p>}
      <a className="sh-nav-link" {...linkTo("/extensions")}>
        <Puzzle />
        <span>{t("Extensions")}</span>
      </a>
      <a className="sh-nav-link" {...linkTo("/settings")}>
        <Settings />
        <span>{t("Settings")}</span>
      </a>
    </nav>
  );
}
