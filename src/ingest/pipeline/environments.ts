// Each file's environment, worked out by its language when first needed and again when what it was made from changes.
import { cached } from "../../base/cached.js";
import { memberAt } from "../../config/members.js";
import { fingerprintOf } from "../../base/fingerprint.js";
import type { BuildSettings, Environment } from "../bind/language.js";
import { languagesByPath } from "../languages/registry.js";
import type { Inputs } from "./inputs.js";
import type { Scan } from "./inventory.js";

export class Environments {
  /** An environment's key is a hash of its content. */
  readonly byKey = new Map<string, Environment>();
  /** Set to have them all worked out again at the next refresh. */
  isOutdated = false;
  private readonly providers = new Map<string, (path: string) => Environment>();
  /** Thousands of files share one object, which is hashed once. */
  private readonly keys = new WeakMap<object, string>();

  /** A provider reads the whole workspace, so members whose settings are alike share one. */
  private readonly members: { path: string; settings: [key: string, BuildSettings] }[];

  constructor(
    readonly inputs: Inputs,
    private readonly build: BuildSettings,
    private readonly extensions: Readonly<Record<string, string>>,
  ) {
    const { members = [] } = build;
    this.members = members.map(({ path, ...own }) => ({ path, settings: [JSON.stringify(own), { ...own, members }] }));
  }

  /** Returns whether any file's environment may be different now. */
  refresh({ scopes, named }: Scan, hasOtherPaths: boolean): boolean {
    this.isOutdated ||= (hasOtherPaths && this.inputs.hasListedPaths) || this.inputs.takeChanged(scopes, named).length > 0;
    if (!this.isOutdated) return false;
    this.isOutdated = false;
    this.inputs.clear();
    this.providers.clear();
    this.byKey.clear();
    return true;
  }

  /** By language, since a file's text may have to settle which one it is in. */
  keysFor(path: string): Record<string, string> | undefined {
    let keys: Record<string, string> | undefined;
    for (const { name, environments } of languagesByPath(path, this.extensions)) {
      if (!environments) continue;
      const [alike, build] = memberAt(this.members, path)?.settings ?? ["", this.build];
      const provider = cached(this.providers, name + alike, () => environments(this.inputs, build));
      const environment = provider(path);
      if (!environment) continue;
      const key = this.keys.get(environment) ?? fingerprintOf(JSON.stringify(environment));
      this.keys.set(environment, key);
      this.byKey.set(key, environment);
      (keys ??= {})[name] = key;
    }
    return keys;
  }
}
