// Takes a request's URL apart, and tells which service its host names.
import { nameOf } from "../../../base/paths.js";
import { GAP } from "../../bind/values/value.js";
import type { WiredFile } from "./facts.js";

const ORIGIN = new RegExp(`^(?:[a-z${GAP}]+:)?//(?:[^/?#]*@)?([^/?#]*)`, "i");
const GAPS = new RegExp(`${GAP}+`, "g");
const THIS_MACHINE = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|host\.docker\.internal|)$/;
/** What people add to a service's name in one place and leave out in another. */
const ROLE = /[-_.](?:service|svc|server|api|app|backend)$/;

/** `origin` is the host with its port and no password, if the URL has one. `path` has no query. */
export function splitUrl(url: string): { origin?: string; path: string } {
  const [start = "", origin] = ORIGIN.exec(url) ?? [];
  const path = url.slice(start.length).replace(/[?#].*/s, "");
  return { origin, path: path.replace(GAPS, GAP) };
}

/** Undefined where it is not known, or says no more than "here". */
export function hostOf(origin: string = ""): string | undefined {
  const host = origin.replace(/:.*/s, "").toLowerCase();
  return host.includes(GAP) || THIS_MACHINE.test(host) ? undefined : host;
}

/** `billing` for a host `billing-service.internal`. */
export function serviceOfHost(host: string): string {
  return plain(host.split(".")[0]);
}

/** What hosts may call the service that a file is part of: its project's folder, and its repository's. */
export function servicesOf({ project, repository }: WiredFile): string[] {
  return [project, repository].flatMap((folder) => (folder ? plain(nameOf(folder)) : []));
}

const plain = (name: string): string => name.toLowerCase().replace(ROLE, "").replace(/[-_.]/g, "");
