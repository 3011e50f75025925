import { useCallback } from "react";
import type { Opening } from "../address";
import { useApi, usePortal } from "../context";
import { Search } from "../search/Search";
import { useTexts } from "../texts";
import { ListFrame, type ListActions } from "./ListFrame";
import { NewDocument } from "./NewDocument";
import { Rows } from "./Rows";
import { useLiveList } from "./useLiveList";

interface ChatListProps {
  chat: string;
  /** The document the person comes back from. */
  from?: string;
  onOpen(opening: Opening): void;
}

/** The panel's list: the documents of one chat's folder. */
export function ChatList({ chat, from, onOpen }: ChatListProps) {
  const { t } = useTexts();
  const api = useApi();
  const { Empty } = usePortal().ui;
  const live = useLiveList(useCallback(() => api.chatDocuments(chat), [api, chat]));
  const place = live.list?.folder;
  const head = (actions: ListActions) =>
    place && <NewDocument places={[place]} uploadsTo={() => true} actions={actions} />;
  return (
    <ListFrame live={live} from={from} dropInto={place?.id} onOpen={onOpen} head={head}>
      {({ folder, documents, skipped }, actions) =>
        documents.length + skipped.length === 0 ? (
          <Empty>{t("No documents yet. Make one, drop Markdown files here, or ask the agent to write one.")}</Empty>
        ) : (
          <Search folder={folder.id} onOpen={onOpen}>
            <Rows folder={folder.id} documents={documents} skipped={skipped} actions={actions} />
          </Search>
        )
      }
    </ListFrame>
  );
}
