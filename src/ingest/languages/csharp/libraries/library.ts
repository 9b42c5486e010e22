// The assemblies of this machine as the binder's library. Each type is a file, which is lowered when it is first needed.
import fs from "node:fs";
import { messageOf } from "../../../../base/errors.js";
import { STANDARD_LIBRARY, STUB_PREFIX } from "../../../bind/library.js";
import type { Catalog } from "../../../bind/program.js";
import { addTo } from "../../../bind/unit.js";
import { encodeFacts } from "../../../facts/codec.js";
import { extensionMethodKey, globalKey, namespaceKey } from "../../../facts/keys.js";
import { fingerprintOf } from "../../../../base/fingerprint.js";
import { reasonOfFailure } from "../../../files/read.js";
import { FAMILY } from "../vocabulary.js";
import { Assembly, EXTENSION, TypeBit } from "./assembly.js";
import { readMetadataBytes } from "./image.js";
import { lowerLibraryType } from "./lower.js";
import type { Token } from "./schema.js";

/** The one stub that is still needed beside the real base class library. */
const LASTING_STUB = `${STUB_PREFIX}csharp/always.cs`;
const NO_KEYS = new Int32Array();

let latest: AssemblyLibrary | undefined;

/** The library of these files. It is read again only when one of them has changed. */
export function libraryOf(paths: readonly string[]): AssemblyLibrary {
  const fingerprint = paths.length ? fingerprintOf(paths.map((path) => `${path} ${stampOf(path)}`).join("\n")) : "";
  return libraryWith(fingerprint) ?? (latest = new AssemblyLibrary(paths, fingerprint));
}

/** The library with that fingerprint, if it is the one that was read last. */
export function libraryWith(fingerprint: string): AssemblyLibrary | undefined {
  return latest?.fingerprint === fingerprint ? latest : undefined;
}

function stampOf(path: string): string {
  try {
    const { size, mtimeMs } = fs.statSync(path);
    return `${size} ${mtimeMs}`;
  } catch {
    return "";
  }
}

export class AssemblyLibrary {
  /** By path: why an assembly was skipped. */
  readonly faults = new Map<string, string>();
  private readonly types = new Map<string, { readonly assembly: Assembly; readonly type: Token; facts?: Uint8Array }>();
  private readonly pathsByKey = new Map<number, string[]>();
  private readonly namespaceKeys = new Set<number>();
  private readonly hasBaseClasses: boolean;

  /** Where two assemblies have a type of one name, the first counts. */
  constructor(
    paths: readonly string[],
    readonly fingerprint: string,
  ) {
    paths.forEach((path, number) => {
      const assembly = this.open(path);
      for (const type of assembly?.outermostTypes() ?? []) this.add(`${STUB_PREFIX}${FAMILY}/${number}/${type}`, assembly!, type);
    });
    this.hasBaseClasses = this.pathsByKey.has(globalKey(FAMILY, "System", "Object"));
  }

  /** Together with the stubs, of which one is left if the real base classes are here. */
  beside(stubs: Catalog): Catalog {
    const { language } = stubs.get(LASTING_STUB)!;
    const stubsWith = (key: number): string[] =>
      stubs.isPublished(key) ? stubs.publishers(key).filter((path) => !this.hasBaseClasses || path === LASTING_STUB) : [];
    return {
      get: (path) => {
        const entry = this.types.get(path);
        if (!entry) return stubs.get(path);
        const facts = (): Uint8Array => (entry.facts ??= encodeFacts(lowerLibraryType(path, entry.assembly, entry.type)));
        return { language, library: STANDARD_LIBRARY, published: NO_KEYS, facts };
      },
      isPublished: (key) => this.namespaceKeys.has(key) || this.pathsByKey.has(key) || stubsWith(key).length > 0,
      publishers: (key) => {
        const own = this.pathsByKey.get(key) ?? [];
        // The stubs refer to each other, so without the real base classes their types are the ones that fit together.
        return this.hasBaseClasses ? [...own, ...stubsWith(key)] : [...stubsWith(key), ...own];
      },
    };
  }

  private open(path: string): Assembly | undefined {
    try {
      const bytes = readMetadataBytes(path);
      return bytes && new Assembly(bytes);
    } catch (error) {
      const cause = error instanceof RangeError ? "a header ends early" : messageOf(error);
      const fault = (error as NodeJS.ErrnoException).syscall ? reasonOfFailure(error) : `a damaged assembly (${cause})`;
      this.faults.set(path, `${fault}, so its types are unknown`);
      return undefined;
    }
  }

  private add(path: string, assembly: Assembly, type: Token): void {
    const { namespace, parts } = assembly.nameOf(type);
    this.types.set(path, { assembly, type });
    addTo(this.pathsByKey, globalKey(FAMILY, namespace, parts[0].name), path);
    for (let end = namespace.length; end > 0; end = namespace.lastIndexOf(".", end - 1)) {
      const key = namespaceKey(FAMILY, namespace.slice(0, end));
      if (this.namespaceKeys.has(key)) break;
      this.namespaceKeys.add(key);
    }
    if (!assembly.is(type, TypeBit.abstract | TypeBit.sealed)) return;
    const methods = assembly.members(type, "methods").filter((method) => assembly.attribute(method, EXTENSION));
    for (const name of new Set(methods.map((method) => assembly.string(method))))
      addTo(this.pathsByKey, extensionMethodKey(FAMILY, name), path);
  }
}
