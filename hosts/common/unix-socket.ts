/** Unix sockets at paths of any length, which only their user can open. */
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";

/** What `sun_path` holds on macOS, a little less than on Linux. Node cuts a longer path off without a word. */
const LONGEST_PATH_BYTES = 103;

/** Runs `use` on a short name for `file`: through a link to its folder, if its own is too long. */
async function byShortName<T>(file: string, use: (name: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(file) <= LONGEST_PATH_BYTES) return use(file);
  // Not TMPDIR, which can be long too.
  const scratch = fs.mkdtempSync("/tmp/socket-");
  try {
    fs.symlinkSync(path.dirname(file), path.join(scratch, "to"));
    return await use(path.join(scratch, "to", path.basename(file)));
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

/** Replaces whatever is at `file`, and keeps no process alive. Gives the function that stops listening and removes it. */
export async function listen(file: string, accept: (socket: net.Socket) => void): Promise<() => void> {
  // It is made where nobody else can reach it, and moved once it is closed to them.
  const staging = fs.mkdtempSync(`${file}-`);
  const made = path.join(staging, "s");
  const server = net.createServer(accept).unref();
  try {
    await byShortName(made, (name) => once(server.listen(name), "listening"));
    fs.chmodSync(made, 0o600);
    fs.renameSync(made, file);
  } catch (error) {
    server.close();
    throw error;
  } finally {
    fs.rmSync(staging, { recursive: true });
  }
  // Such as a connection that could not be accepted, which its client is told of.
  server.on("error", () => {});
  const { ino } = fs.statSync(file);
  return () => {
    // A successor may have put its own there.
    if (fs.statSync(file, { throwIfNoEntry: false })?.ino === ino) fs.rmSync(file);
    server.close();
  };
}

/** Gives nothing if nobody listens there. */
export async function connect(file: string): Promise<net.Socket | undefined> {
  try {
    return await byShortName(file, async (name) => {
      const socket = net.connect(name);
      await once(socket, "connect");
      return socket;
    });
  } catch (cause) {
    const { code = "" } = cause as NodeJS.ErrnoException;
    if (["ENOENT", "ECONNREFUSED", "ECONNRESET", "ENOTSOCK"].includes(code)) return undefined;
    throw new Error(code === "EACCES" ? `${file} is another user's.` : `${file} cannot be opened: ${code}`, { cause });
  }
}
