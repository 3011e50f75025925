import { fileURLToPath } from "node:url";

/** A small extension of the tests' own, so that the host is tested apart from Documents. */
export const PROBE = fileURLToPath(new URL("probe", import.meta.url));
