import type { AnchorHTMLAttributes } from "react";
import { pathTo, type Opening } from "../api/address";

interface DocumentLinkProps extends AnchorHTMLAttributes<HTMLAnchorElement> {
  to: Opening;
  onOpen(opening: Opening): void;
}

/** A real link, so that the browser can copy it or open it in a new tab. A plain click opens it in place. */
export function DocumentLink({ to, onOpen, ...rest }: DocumentLinkProps) {
  return (
    <a
      href={pathTo(to)}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
        event.preventDefault();
        onOpen(to);
      }}
      {...rest}
    />
  );
}
