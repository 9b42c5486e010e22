// What Ruby's policy needs to know of a declaration beyond its facts.
import { defineDetails } from "../../facts/details.js";

interface RubyDetails {
  /** Of a class: its superclass as written, by which a library's is known. */
  readonly base: string;
  /** Of a method: the call that declared it, where that declares others beside it. */
  readonly macro: string;
  /** Of a class: what `table_name` is set to. Of a module: its `table_name_prefix`. */
  readonly table: string;
  /** Of a class: that it has no table of its own, and lends none to its subclasses. */
  readonly isAbstract: boolean;
  /** Of an association: the column of its owner's table that it stands for. */
  readonly column: string;
}

export const { detailsOf, setDetails } = defineDetails<RubyDetails>();
