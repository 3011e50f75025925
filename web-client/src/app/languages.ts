import type { Strings } from "../api/portal";
import { german as activity } from "../features/activity/german";
import { german as agents } from "../features/agents/german";
import { german as bar } from "../features/bar/german";
import { german as chat } from "../features/chat/german";
import { german as commands } from "../features/commands/german";
import { german as comments } from "../features/comments/german";
import { german as find } from "../features/find/german";
import { german as history } from "../features/history/german";
import { german as links } from "../features/links/german";
import { german as list } from "../features/list/german";
import { german as outline } from "../features/outline/german";
import { german as quickOpen } from "../features/quick-open/german";
import { german as tree } from "../features/tree/german";
import { german as recovery } from "../features/recovery/german";
import { german as review } from "../features/review/german";
import { german as search } from "../features/search/german";
import { german as toolbar } from "../features/toolbar/german";
import { german as word } from "../features/word/german";
import { german as writing } from "../features/writing/german";
import { german as session } from "../session/german";
import { german as ui } from "../ui/german";
import { german as app } from "./german";

/** By language code. English needs no table. */
export const languages: Record<string, Strings> = {
  de: Object.assign(
    {},
    app,
    agents,
    activity,
    bar,
    chat,
    commands,
    comments,
    find,
    history,
    links,
    list,
    outline,
    quickOpen,
    tree,
    recovery,
    review,
    search,
    toolbar,
    word,
    writing,
    session,
    ui,
  ),
};
