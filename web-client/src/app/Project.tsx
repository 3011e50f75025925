// An open document with the folder's tree beside it. The tree stays while one document follows another.
import { PanelLeft } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import type { Opening } from "../api/address";
import { Tree } from "../features/tree/Tree";
import { isTopLevel } from "../lib/paths";
import { useOpenDocument } from "../session/open";
import { AtBarStart } from "../session/outlets";
import { IconButton } from "../ui/buttons";
import { useTexts } from "../ui/texts";
import { useStored } from "../ui/useStored";
import { DocumentView } from "./DocumentView";
import type { DocumentViewProps } from "./props";

/** In a narrower frame the tree lies over the text, and only until a document is chosen. */
const BESIDE_FROM_PX = 820;

export function Project({ children, ...props }: DocumentViewProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [narrow, setNarrow] = useState(true);
  const [choice, setChoice] = useStored("tree");
  const [nested, setNested] = useState(false);
  const [overText, setOverText] = useState(false);
  const shown = narrow ? overText : choice ? choice === "shown" : nested;
  const show = (wanted: boolean) => (narrow ? setOverText(wanted) : setChoice(wanted ? "shown" : "hidden"));

  useLayoutEffect(() => {
    const measure = () => setNarrow(frame.current!.offsetWidth < BESIDE_FROM_PX);
    const resizes = new ResizeObserver(() => frame.current && measure());
    resizes.observe(frame.current!);
    measure();
    return () => resizes.disconnect();
  }, []);

  function open(opening: Opening) {
    setOverText(false);
    props.onOpen(opening);
  }

  return (
    <div ref={frame} className="pd-project" data-narrow={narrow || undefined}>
      {shown && <Tree key={props.folder} {...props} onOpen={open} onClose={() => show(false)} />}
      <DocumentView key={`${props.folder}/${props.id}`} {...props}>
        {children}
        <TreeButton shown={shown} onShow={show} onNested={setNested} />
      </DocumentView>
    </div>
  );
}

interface TreeButtonProps {
  shown: boolean;
  onShow(wanted: boolean): void;
  /** Until the person has chosen, the tree appears with the first document that is not at the top of `documents`. */
  onNested(nested: true): void;
}

function TreeButton({ shown, onShow, onNested }: TreeButtonProps) {
  const { t } = useTexts();
  const { path } = useOpenDocument().doc;
  useLayoutEffect(() => void (isTopLevel(path) || onNested(true)), [path, onNested]);
  return (
    <AtBarStart>
      <IconButton icon={PanelLeft} label={t("Show the tree")} aria-pressed={shown} onClick={() => onShow(!shown)} />
    </AtBarStart>
  );
}
