// Joins what declares, serves and consumes each key. A workspace may hold a schema twice, or two schemas that share names, so
// each side goes to what lies nearest.
import { groupBy } from "../../../base/group-by.js";
import { addTo } from "../../bind/unit.js";
import { type AddLink, type AllFacts, type Entry, nearest, type WiredFile } from "./facts.js";

type KeyEntry = Entry<"declares" | "serves" | "consumes">;
type ByKey = ReadonlyMap<string, readonly KeyEntry[]>;

export function joinKeys(facts: AllFacts, add: AddLink): void {
  const keys = new Keys(facts, add);
  keys.linkServers();
  for (const entry of facts.all("consumes")) keys.linkConsumer(entry);
}

class Keys {
  private readonly inSchemas: ByKey;
  private readonly inCode: ByKey;
  private readonly servers: ByKey;
  /** One for each file that serves a member of a schema's type. */
  private readonly memberServers: readonly KeyEntry[];

  constructor(
    private readonly facts: AllFacts,
    private readonly add: AddLink,
  ) {
    const byKey = (entries: readonly KeyEntry[]): ByKey => groupBy(entries, ({ fact }) => fact.key);
    this.inSchemas = byKey(facts.all("declares").filter(({ fact }) => !fact.isCode));
    this.inCode = byKey(facts.all("declares").filter(({ fact }) => fact.isCode));
    this.servers = byKey(facts.all("serves"));
    const isOfMember = ({ fact }: KeyEntry): boolean =>
      typeof fact.runners[0] === "number" && this.inSchemas.get(fact.key)?.[0].fact.type !== undefined;
    const ofMembers = [...[...this.inCode.values()].flat(), ...facts.all("serves")].filter(isOfMember);
    this.memberServers = [...new Map(ofMembers.map((entry) => [entry.file, entry])).values()];
  }

  linkServers(): void {
    for (const [key, declarations] of this.inSchemas) {
      const servers = [...this.inherited(this.inCode, key), ...this.inherited(this.servers, key)];
      this.linkAll(key, declarations, servers);
    }
    for (const [key, declarations] of this.inCode)
      if (!this.inSchemas.has(key)) this.linkAll(key, declarations, this.servers.get(key) ?? []);
  }

  linkConsumer(entry: KeyEntry): void {
    const { fact, file } = entry;
    let label = this.facts.settle(fact.key, file);
    let found: readonly KeyEntry[] = fact.runners.length ? [entry] : this.declarationsOf(label, file);
    for (const [step, member] of (fact.members ?? []).entries()) {
      const owner = step ? found[0]?.fact.type : label;
      if (!owner) return;
      found = this.declarationsOf((label = `${owner}.${member}`), file);
    }
    if (!found.length && !fact.members) found = this.servers.get(label) ?? [];
    const confidence = found.some((other) => other.file !== found[0].file && !other.fact.isGlobal) ? "inferred" : "exact";
    for (const to of this.targetsOf(found))
      if (to !== idOf(entry)) this.add(entry, { kind: fact.as ?? "requests", confidence, label, to });
  }

  private linkAll(label: string, declarations: readonly KeyEntry[], all: readonly KeyEntry[]): void {
    const served = new Map<KeyEntry, KeyEntry[]>();
    const hasReal = all.some(({ isTest }) => !isTest);
    for (const server of all) {
      for (const declaration of meantFrom(declarations, server.file)) {
        // A test's stand-in runs for no other client.
        if (!server.isTest || !hasReal || declaration.isTest) addTo(served, declaration, server);
        if (server.fact.isOwn && idOf(server) !== idOf(declaration))
          this.add(server, { kind: "overrides", confidence: "exact", label, to: idOf(declaration) });
      }
    }
    for (const declaration of declarations) {
      const confidence = served.has(declaration) ? "exact" : "inferred";
      for (const to of this.targetsOf(served.get(declaration) ?? this.serversOfCopy(declaration, all)))
        if (to !== idOf(declaration)) this.add(declaration, { kind: "handles", confidence, label, to });
    }
  }

  /**
   * A copy that no server is nearest to, such as a client's, still leads to one. But a member of a type may need no code, so
   * it is not given another application's where its own has servers.
   */
  private serversOfCopy({ fact, file }: KeyEntry, all: readonly KeyEntry[]): KeyEntry[] {
    const found = nearest(all, file);
    if (!found.length || fact.isGlobal) return found;
    return nearest([...found, ...this.memberServers], file).filter((server) => found.includes(server));
  }

  /** A member that the nearest schema has lost is not looked for in another schema that has the same type. */
  private declarationsOf(key: string, file: WiredFile): KeyEntry[] {
    const found = meantFrom(this.inSchemas.get(key) ?? this.inherited(this.inCode, key), file);
    const owners = this.inSchemas.get(ownerOf(key)) ?? [];
    if (owners.length < 2) return found;
    const own = nearest(owners, file);
    return found.filter((member) => nearest(owners, member.file).some((owner) => own.includes(owner)));
  }

  /** The entries of a member, or else of the same member of its type's bases. */
  private inherited(entries: ByKey, key: string, seen: Set<string> = new Set()): readonly KeyEntry[] {
    const owner = ownerOf(key);
    if (entries.has(key) || seen.has(owner)) return entries.get(key) ?? [];
    seen.add(owner);
    const bases = (this.inCode.get(owner) ?? []).flatMap(({ fact }) => fact.bases ?? []);
    return bases.flatMap((base) => this.inherited(entries, base + key.slice(owner.length), seen));
  }

  private targetsOf(entries: readonly KeyEntry[]): Set<string> {
    return new Set(entries.flatMap(({ fact, file }) => this.facts.targetsOf(fact.runners, file)));
  }
}

/** Copies of a global name are taken from the one that lies highest, so that one counts beside a project's own. */
function meantFrom(declarations: readonly KeyEntry[], file: WiredFile): KeyEntry[] {
  const near = nearest(declarations, file);
  if (declarations.length < 2 || !declarations[0].fact.isGlobal) return near;
  const depthOf = (entry: KeyEntry): number => entry.file.path.split("/").length;
  const [top, next] = declarations.toSorted((a, b) => depthOf(a) - depthOf(b));
  return depthOf(top) === depthOf(next) ? near : near.length > 1 ? [top] : [...new Set([...near, top])];
}

const ownerOf = (key: string): string => key.slice(0, Math.max(0, key.lastIndexOf(".")));
const idOf = ({ fact, file }: KeyEntry): string => (fact.from ? `${file.path}#${file.localId(fact.from)}` : file.path);
