// The types of what Ruby's collections hold. A collection is a library's type with its item as the first type argument, and a
// Hash has its key as the second.
import { type Argument, lambdaAt } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { typeOfDecl } from "../../bind/declarations.js";
import { external, type Type, union, UNKNOWN } from "../../bind/types.js";
import type { Unit } from "../../bind/unit.js";
import { Op } from "../../facts/facts.js";

/** Custom nodes: what a method gives to its block, and to each of two parameters. */
export const GIVEN = "given";
export const PAIRED = "paired";

export const words = (all: string): ReadonlySet<string> => new Set(all.trim().split(/\s+/));

export const FILTERING =
  "select select! filter filter! reject reject! find_all sort sort! sort_by sort_by! uniq uniq! take_while drop_while keep_if delete_if grep grep_v";
export const FINDING = "find detect min_by max_by min max";
export const VISITING = "each each_with_index with_index each_entry reverse_each each_value each_pair find_each cycle";
export const MAPPING = "map map! collect collect! filter_map";
export const KEEPING = "compact compact! compact_blank flatten reverse reverse! shuffle rotate take drop lazy";

/** These give their block each item. */
export const ITERATING =
  words(`${FILTERING} ${FINDING} ${VISITING} ${MAPPING} flat_map each_with_object with_object any? all? none?
  one? count sum group_by index_by index_with partition chunk find_index index to_h transform_values minmax_by many?`);
/** These give it lists of items. */
export const BATCHING = words("each_slice each_cons in_groups_of in_groups find_in_batches in_batches");
/** These give it the object that they make. */
export const MAKING = words(`new build create create! find_or_create_by find_or_create_by! find_or_initialize_by create_or_find_by
  create_or_find_by! first_or_create first_or_create! first_or_initialize`);

const SAME_ITEMS = words(
  `${FILTERING} ${VISITING} ${KEEPING} to_a to_ary to_set entries excluding without including union concat push`,
);
const ONE_ITEM = words(`${FINDING} first last second third sample shift pop at fetch [] sole`);
const MAPS = words(MAPPING);

export const listOf = (item: Type): Type => (item.kind === "unknown" ? UNKNOWN : external("Array", [item]));
const isHash = (type: Type): boolean => type.kind === "external" && type.name === "Hash";
const argumentOf = (type: Type, index: number): Type => (type.kind === "external" ? (type.args[index] ?? UNKNOWN) : UNKNOWN);

/** What `method` gives to its block. */
export function givenBy(holder: Type, method: string): Type {
  if (MAKING.has(method) || (isHash(holder) && !/values?$/.test(method))) return UNKNOWN;
  return BATCHING.has(method) ? listOf(argumentOf(holder, 0)) : argumentOf(holder, 0);
}

/** What a block's first or second parameter is given by a Hash. */
export function pairedIn(holder: Type, index: number): Type {
  return isHash(holder) ? argumentOf(holder, 1 - index) : UNKNOWN;
}

/** Undefined where the method's result has nothing to do with the items. */
export function resultOnCollection(
  binder: Binder,
  unit: Unit,
  holder: Type,
  name: string,
  args: readonly Argument[],
): Type | undefined {
  const item = argumentOf(holder, 0);
  const block = args.at(-1)?.mode === "trailing" ? lambdaAt(unit, args.at(-1)!.node) : undefined;
  const made = (): Type => (block ? typeOfDecl(binder, block) : UNKNOWN);
  if (MAPS.has(name)) return block ? listOf(made()) : listOf(item);
  if (name === "flat_map") return listOf(argumentOf(made(), 0));
  if (item.kind === "unknown") return undefined;
  if (isHash(holder)) {
    if (name === "values" || name === "keys") return listOf(argumentOf(holder, Number(name === "keys")));
    return name === "[]" || name === "fetch"
      ? item
      : /^(?:select|reject|to_h|sort_by|sort|each)$/.test(name)
        ? holder
        : undefined;
  }
  if (name === "group_by" || name === "index_by") return external("Hash", [name === "group_by" ? listOf(item) : item, made()]);
  if (name === "partition") return listOf(listOf(item));
  if (name === "flatten") return listOf(union([item.kind === "external" ? argumentOf(item, 0) : item]));
  if (BATCHING.has(name)) return listOf(listOf(item));
  if (SAME_ITEMS.has(name)) return listOf(item);
  if (!ONE_ITEM.has(name)) return undefined;
  const plain = args.filter(({ mode }) => !mode);
  const isRange = plain.some(({ node }) => unit.op(node) === Op.builtin && unit.name(node) === "Range");
  const isSeveral = name === "[]" ? isRange || plain.length > 1 : plain.length > 0 && name !== "fetch" && name !== "at";
  return isSeveral ? listOf(item) : item;
}
