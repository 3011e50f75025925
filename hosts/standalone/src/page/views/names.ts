import { type Chat, UNTITLED } from "../../protocol.ts";
import { t } from "../texts.tsx";

export const chatTitle = ({ title }: Chat) => (title === UNTITLED ? t("New chat") : title);
export const folderName = (path: string) => path.split(/[/\\]/).at(-1) || path;
