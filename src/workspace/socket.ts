// The private line between processes that share an index: JSON, one message a line, after a greeting.
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { userToken } from "../config/secret.js";
import type { ClientMessage, Link, LinkListener, OwnerMessage } from "./protocol.js";

/** The shortest limit on a socket's path, that of macOS. */
const MAX_SOCKET_PATH_BYTES = 103;
/** An owner that stays silent this long has been suspended, by Ctrl-Z or a debugger. */
const MAX_SILENCE_MS = 6000;
const PING = { kind: "ping" } as const;

export interface Endpoint {
  readonly address: string;
  /** Any user can open a named pipe, so on Windows a client proves itself with a secret from the user's own folder. */
  readonly token: string;
  /** All that two processes must agree on to share an index. */
  readonly identity: string;
}

type Greeting = Pick<Endpoint, "token" | "identity">;
type Welcome = { readonly pid: number } | { readonly refused: true };

/** Null when the user has no private folder. Then the index is not shared. */
export function endpointOf(indexFolder: string, identity: string): Endpoint | null {
  const nameOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 20);
  if (process.platform === "win32") {
    const token = userToken("pipe");
    return { address: `\\\\.\\pipe\\graphrag-${nameOf(token + indexFolder.toLowerCase())}`, token, identity };
  }
  // Editors start servers with a stripped environment, so a folder named by a variable would differ from the terminal's.
  const user = process.getuid!();
  for (const parent of [`/run/user/${user}`, "/tmp", os.tmpdir()]) {
    const address = path.join(parent, `graphrag-${user}`, nameOf(indexFolder));
    if (Buffer.byteLength(address) <= MAX_SOCKET_PATH_BYTES && makePrivateFolder(path.dirname(address), user)) {
      return { address, token: "", identity };
    }
  }
  return null;
}

function makePrivateFolder(folder: string, user: number): boolean {
  try {
    fs.mkdirSync(folder, { mode: 0o700 });
  } catch {
    // It exists already, or cannot: the next lines tell which.
  }
  try {
    const stats = fs.lstatSync(folder);
    return stats.isDirectory() && stats.uid === user && (stats.mode & 0o077) === 0;
  } catch {
    return false;
  }
}

export function mayHaveOwner({ address }: Endpoint): boolean {
  return process.platform === "win32" || fs.existsSync(address);
}

/** `absent` when nobody listens, and `unusable` when the owner is of another version or does not answer. */
export function connectToOwner(
  endpoint: Endpoint,
  listener: LinkListener,
  signal: AbortSignal,
): Promise<Link | "absent" | "unusable"> {
  return new Promise((resolve) => {
    const socket = net.connect(endpoint.address);
    let isWelcome = false;
    const pulse = new Pulse(socket);
    const giveUp = (): void => {
      resolve("unusable");
      socket.destroy();
    };
    const timer = setTimeout(giveUp, MAX_SILENCE_MS);
    signal.addEventListener("abort", giveUp);
    const stopWaiting = (): void => {
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
    };
    socket.on("close", () => {
      stopWaiting();
      pulse.stop();
      if (isWelcome) listener.onLost();
      else resolve("absent");
    });
    readMessages(socket, (message) => {
      if (isWelcome) {
        const reply = message as OwnerMessage | typeof PING;
        pulse.heard(reply);
        return reply.kind === "ping" ? undefined : listener.onMessage(reply);
      }
      const welcome = message as Welcome;
      if (!("pid" in welcome)) return giveUp();
      stopWaiting();
      isWelcome = true;
      resolve({
        ownerPid: welcome.pid,
        send: (request) => {
          pulse.sent(request);
          writeMessage(socket, request);
        },
        close: async () => void socket.destroy(),
      });
    });
    writeMessage(socket, { token: endpoint.token, identity: endpoint.identity });
  });
}

/** Hangs up on an owner that leaves requests and a ping unanswered. Its main thread answers pings whatever the engine does. */
class Pulse {
  private readonly unanswered = new Set<string>();
  private timer?: NodeJS.Timeout;
  private awaitsPing = false;

  constructor(private readonly socket: net.Socket) {}

  sent({ kind, id }: ClientMessage): void {
    if (kind === "cancel") this.unanswered.delete(id);
    else this.unanswered.add(id);
    this.timer ??= setInterval(() => this.check(), MAX_SILENCE_MS).unref();
  }

  heard(message: OwnerMessage | typeof PING): void {
    this.awaitsPing = false;
    if (message.kind === "result" || message.kind === "error") this.unanswered.delete(message.id);
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  private check(): void {
    if (!this.unanswered.size) return this.stop();
    if (this.awaitsPing) return void this.socket.destroy();
    this.awaitsPing = true;
    writeMessage(this.socket, PING);
  }
}

/** What the owner does with one client. */
export interface Guest {
  onMessage(message: ClientMessage): void;
  onLeave(): void;
}

/** Only the holder of the index's lock may call this, so a socket file in the way is a dead owner's. Returns how to stop. */
export async function listenForClients(
  endpoint: Endpoint,
  admit: (send: (message: OwnerMessage) => void) => Guest,
): Promise<() => void> {
  const sockets = new Set<net.Socket>();
  const server = net.createServer((socket) => {
    let guest: Guest | undefined;
    sockets.add(socket);
    socket.on("close", () => {
      sockets.delete(socket);
      guest?.onLeave();
    });
    readMessages(socket, (message) => {
      const request = message as ClientMessage | typeof PING;
      if (guest) return request.kind === "ping" ? writeMessage(socket, PING) : guest.onMessage(request);
      const { token, identity } = message as Greeting;
      if (token !== endpoint.token || identity !== endpoint.identity) {
        writeMessage(socket, { refused: true });
        return socket.destroySoon();
      }
      writeMessage(socket, { pid: process.pid });
      guest = admit((reply) => writeMessage(socket, reply));
    });
  });
  // Closing a socket removes the name that it was bound to, and by then that name may be the next owner's.
  const { address } = endpoint;
  const isFile = process.platform !== "win32";
  const firstName = isFile ? path.join(path.dirname(address), randomBytes(8).toString("hex")) : address;
  await once(server.listen(firstName), "listening");
  // A connection that cannot be accepted is retried by its client.
  server.on("error", () => {});
  if (isFile) fs.renameSync(firstName, address);
  const inodeAtAddress = (): number | undefined => (isFile ? fs.statSync(address, { throwIfNoEntry: false })?.ino : undefined);
  const inode = inodeAtAddress();
  return () => {
    if (isFile && inodeAtAddress() === inode) fs.rmSync(address, { force: true });
    server.close();
    for (const socket of sockets) socket.destroy();
  };
}

function writeMessage(socket: net.Socket, message: ClientMessage | OwnerMessage | Greeting | Welcome | typeof PING): void {
  if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
}

/** A line that is no message ends the connection, and so does any error: `close` follows both. */
function readMessages(socket: net.Socket, onMessage: (message: object) => void): void {
  let partial = "";
  socket.on("error", () => {});
  socket.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop()!;
    for (const line of lines) {
      const message = parseMessage(line);
      if (!message) return void socket.destroy();
      onMessage(message);
    }
  });
}

function parseMessage(line: string): object | null {
  try {
    const message: unknown = JSON.parse(line);
    return typeof message === "object" ? message : null;
  } catch {
    return null;
  }
}
