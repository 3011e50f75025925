import { useCallback } from "react";
import { useApi, usePortal } from "../../ui/services";
import { useTexts } from "../../ui/texts";
import { ActivityButton } from "./ActivityButton";
import { useArrangement } from "./arranging";
import { ListFrame } from "./ListFrame";
import { NewDocument } from "./NewDocument";
import { Rows } from "./Rows";
import type { ListActions, ListProps } from "./types";
import { useLiveList } from "./useLiveList";

/** The panel's list: the documents of one chat's folder. */
export function ChatList({ chat, from, onOpen, onActivity, search: Search }: ListProps & { chat: string }) {
  const { t } = useTexts();
  const api = useApi();
  const { Empty } = usePortal().ui;
  const live = useLiveList(useCallback(() => api.chatDocuments(chat), [api, chat]));
  const { arrangement, controls } = useArrangement(live.list?.documents.length ?? 0);
  const place = live.list?.folder;
  const head = (actions: ListActions) =>
    place && <NewDocument places={[place]} uploadsTo={() => true} actions={actions} />;
  return (
    <ListFrame live={live} places={place ? [place] : []} from={from} dropInto={place?.id} onOpen={onOpen} head={head}>
      {({ folder, documents, skipped }, actions) =>
        documents.length + skipped.length === 0 ? (
          <Empty>{t("No documents yet. Make one, drop Markdown files here, or ask the agent to write one.")}</Empty>
        ) : (
          <Search folder={folder.id} onOpen={onOpen}>
            <div className="pd-list-tools">
              <ActivityButton onClick={() => onActivity(folder.id)} />
              {controls}
            </div>
            <Rows
              arrangement={arrangement}
              folder={folder.id}
              documents={documents}
              skipped={skipped}
              actions={actions}
            />
          </Search>
        )
      }
    </ListFrame>
  );
}
