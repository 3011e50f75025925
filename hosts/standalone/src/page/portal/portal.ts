// The `portal` that an extension's browser part is given.
import React from "react";
import type { Portal } from "../../../../../web-client/src/api/portal.ts";
import type { Extension } from "../../protocol.ts";
import { address, navigate } from "../address.ts";
import { ApiError, json } from "../api.ts";
import { language } from "../settings.ts";
import { storage } from "../storage.ts";
import { useStore } from "../store.ts";
import { format, type Strings, type Table, translator } from "../texts.tsx";
import * as controls from "../ui/controls.tsx";
import { copyText } from "../ui/copyText.ts";
import { confirm, Modal } from "../ui/dialogs.tsx";
import * as failures from "../ui/failures.tsx";
import * as frames from "../ui/frames.tsx";
import { Markdown } from "../ui/Markdown.tsx";
import { onFeed, useFeed } from "./feed.ts";
import { findPanel, panelsBy } from "./panels.ts";
import { type Owner, register } from "./slots.ts";

const ui = {
  ...controls,
  ...failures,
  ...frames,
  Markdown,
  confirm,
  copyText,
  storage,
};

const useLanguage = () => useStore(language);
const useLocation = () => useStore(address);

/** `untilRemoved` is given a cleanup for everything that the extension sets up. */
export function makePortal(
  { name, running }: Extension,
  later: boolean,
  untilRemoved: (undo: () => void) => () => void,
) {
  const tables = new Set<Table>();
  const texts = translator(tables);
  const owner: Owner = { name, t: texts.t };
  const slots: Portal["slots"] = { register: (slot, entry) => untilRemoved(register(owner, slot, entry)) };
  const base = {
    ...texts,
    version: 1,
    React,
    format,
    ui,
    slots,
    panels: panelsBy(findPanel),
    chats: { use: useFeed, on: (...args: Parameters<typeof onFeed>) => untilRemoved(onFeed(...args)) },
    navigate: (path: string) => navigate(path),
    api: {
      json,
      ApiError,
      url(path: string) {
        if (!running) throw new Error(`The server part of ${name} is not running`);
        return `/api/x/${name}${path}`;
      },
    },
    locale: {
      use: useLanguage,
      add(code: string, strings: Strings) {
        const table = { code, strings };
        tables.add(table);
        return () => void tables.delete(table);
      },
    },
  };
  const newer = { ...base, navigate, useLocation, ui: { ...ui, Modal } };
  return (later ? newer : base) satisfies Portal;
}
