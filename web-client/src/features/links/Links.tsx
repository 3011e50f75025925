// Links between documents.
import { CornerUpLeft } from "lucide-react";
import { useOpenDocument } from "../../session/open";
import { AtBarStart } from "../../session/outlets";
import { IconButton } from "../../ui/buttons";
import { useTexts } from "../../ui/texts";
import { Backlinks } from "./Backlinks";
import { RenamedHeadings } from "./RenamedHeadings";
import { SourceLinks } from "./SourceLinks";
import { TextLinks } from "./TextLinks";
import { useAnswer } from "./useAnswer";
import { useFolderChanges } from "./useFolderChanges";
import { useTrail, type Leaving } from "./useTrail";

const loadPlugin = () => import("./plugin");
const OWN_HEADING = /(\(<?|\[\[|\]: *<?)#/;

export function Links(leaving: Leaving) {
  const { t } = useTexts();
  const { api, saved, deleted, view, mode } = useOpenDocument();
  const { go, back, origin } = useTrail(leaving);
  const changes = useFolderChanges();
  const Plugin = useAnswer(loadPlugin).answer?.LinkPlugin;
  const { answer, failure } = useAnswer(api.links, changes);
  const backlinks = answer?.backlinks;

  return (
    <>
      {origin && (
        <AtBarStart>
          <IconButton icon={CornerUpLeft} label={t("Back to {label}", { label: origin.label })} onClick={back} />
        </AtBarStart>
      )}
      {Plugin && <TextLinks Plugin={Plugin} changes={changes} go={go} />}
      {view && mode === "markdown" && <SourceLinks view={view} go={go} />}
      <Backlinks backlinks={backlinks} failure={failure} onOpen={({ id, start }) => go(id, { offset: start })} />
      {!deleted && (backlinks?.length || OWN_HEADING.test(saved.text)) && <RenamedHeadings />}
    </>
  );
}
