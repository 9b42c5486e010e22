// What the Python extractor records about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";

export interface PythonDetails {
  /** A field that only methods assign. Where a base has the name too, the assignment is to that. */
  isSetOnInstance: boolean;
  isFixture: boolean;
  /** Of a fixture: the name that asks for it, where that is not its own. */
  fixtureName: string;
  isAutouse: boolean;
  /** Of a fixture: whether it gives its value by `yield`. */
  yields: boolean;
  /** Of a test, a class or a module: the parameters that its marks give values to. */
  suppliedNames: readonly string[];
  /** Of a module: its `pytest_plugins`. */
  plugins: readonly string[];
  /** Of a module: the items of its `__all__`. See public-names.ts. */
  publicNames: readonly string[];
  /** Of a module: whether it shows that it is run as a program. */
  isScript: boolean;
  /** Of a package: whether it lets other folders add modules to it, as pkgutil and pkg_resources do. */
  extendsPath: boolean;
}

export const { detailsOf, setDetails } = defineDetails<PythonDetails>();
