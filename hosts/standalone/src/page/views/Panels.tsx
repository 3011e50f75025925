// The panels beside a chat: their buttons, their frames and their width.
import { PanelRight, X } from "lucide-react";
import { type CSSProperties, useEffect, useMemo, useState } from "react";
import type { Chat } from "../../../../../web-client/src/api/portal.ts";
import {
  closeByHand,
  closePanel,
  type OpenPanel,
  openPanel,
  openPanels,
  ownPanels,
  type PanelEntry,
  updatePanel,
} from "../portal/panels.ts";
import { fullId } from "../portal/slots.ts";
import { storage } from "../storage.ts";
import { useStore } from "../store.ts";
import { t } from "../texts.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { Part } from "./Part.tsx";

const WIDTH_KEY = "portal/panel-width";
const WIDTH_PERCENT = { least: 25, usual: 58, most: 75, step: 5 };

export function PanelButton({ entry, chat }: { entry: PanelEntry; chat: Chat }) {
  const { icon: Icon = PanelRight, useButton } = entry;
  const { hidden, live, title } = useButton?.({ chat, panels: ownPanels(entry.owner) }) ?? {};
  const open = useStore(openPanels).some((panel) => panel.entry === entry);
  if (hidden) return null;
  return (
    <button
      type="button"
      className="sh-button sh-ghost sh-small"
      data-panel-button={entry.name ?? fullId(entry)}
      aria-pressed={open}
      title={title}
      onClick={() => (open ? void closeByHand(entry) : openPanel(entry))}
    >
      <Icon />
      {entry.owner.t(entry.title)}
      {live && <i className="sh-pulse" />}
    </button>
  );
}

function controlsOf(entry: PanelEntry, options: OpenPanel["options"]) {
  return {
    close: () => closePanel(entry),
    setState: (state: unknown) => updatePanel(entry, { state }),
    keep: (keep: boolean) => void (options.keep = keep),
    guardClose: (guard: typeof options.guard) => void (options.guard = guard),
  };
}

function Panel({ panel: { entry, params, state, options }, chat }: { panel: OpenPanel; chat: Chat }) {
  const controls = useMemo(() => controlsOf(entry, options), [entry, options]);
  const props = useMemo(() => {
    const { close, ...panel } = controls;
    return { chat, close, panels: ownPanels(entry.owner), panel: { ...panel, params, state } };
  }, [controls, chat, entry, params, state]);
  const title = entry.owner.t(entry.title);
  return (
    <section className="sh-panel" data-panel={entry.name ?? fullId(entry)} aria-label={t("Panel: {title}", { title })}>
      <div className="sh-bar">
        <div className="sh-bar-title">
          <Part entry={entry} fallback={title}>
            {entry.header ? <entry.header {...props} /> : <h2>{title}</h2>}
          </Part>
        </div>
        <Part entry={entry} fallback={null}>
          {entry.actions && <entry.actions {...props} />}
        </Part>
        <IconButton label={t("Close panel")} icon={X} onClick={() => void closeByHand(entry)} />
      </div>
      <div className="sh-panel-body">
        <Part entry={entry}>
          <entry.component {...props} />
        </Part>
      </div>
    </section>
  );
}

export function Panels({ panels, chat }: { panels: OpenPanel[]; chat: Chat }) {
  const { least, usual, most, step } = WIDTH_PERCENT;
  const [wanted, setWanted] = useState(() => Number(storage.local.get(WIDTH_KEY)) || usual);
  const width = Math.min(most, Math.max(least, Math.round(wanted)));
  useEffect(() => storage.local.set(WIDTH_KEY, String(width)), [width]);
  return (
    <>
      <div
        className="sh-resizer"
        role="separator"
        tabIndex={0}
        aria-orientation="vertical"
        aria-label={t("Width of the panel")}
        aria-valuenow={width}
        aria-valuemin={least}
        aria-valuemax={most}
        onKeyDown={({ key }) => setWanted(width + (key === "ArrowLeft" ? step : key === "ArrowRight" ? -step : 0))}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={({ currentTarget, pointerId, clientX }) => {
          const view = currentTarget.parentElement!.getBoundingClientRect();
          if (currentTarget.hasPointerCapture(pointerId)) setWanted(((view.right - clientX) / view.width) * 100);
        }}
      />
      <div className="sh-panels" style={{ "--width": `${width}%` } as CSSProperties}>
        {panels.map((panel) => (
          <Panel key={panel.entry.key} panel={panel} chat={chat} />
        ))}
      </div>
    </>
  );
}
