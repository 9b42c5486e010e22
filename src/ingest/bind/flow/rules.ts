// Where languages differ in how values flow, and what their libraries' functions do with the values that they are given.

/** The subject is a method's receiver, or a function's first argument. The arguments named here are those after it. */
export type Behaviour =
  /** Gives the subject, or what stands in for it. */
  | "same"
  /** Gives the subject with its first arguments filled. `bind` is given a receiver before them. */
  | "partial"
  | "bind"
  /** Gives a new list of the items of the subject, and of the arguments. `values` takes those of a record too. */
  | "copy"
  | "values"
  /** Gives a new table with the entries of the subject. `nested` gives one whose entries are lists. */
  | "table"
  | "nested"
  /** Gives a list of pairs, each a key and a value. */
  | "pairs"
  /** Adds its arguments to the subject, or their items. */
  | "add"
  | "addAll"
  /** Takes a key and a value, and gives that entry. `get` takes a key and a default, and `take` gives any item. */
  | "put"
  | "get"
  | "take"
  /** Calls its last argument with each item, and gives the subject, the results or an item. */
  | "each"
  | "map"
  | "find"
  /** The subject gets the members of the arguments. With `becomes` it may be a library's object, and `derive` makes a new one. */
  | "merge"
  | "becomes"
  | "derive"
  /** Takes a name and a descriptor, with a `value` or a `get`. */
  | "define"
  /** Take a name: reads that member, sets it, or calls it. */
  | "member"
  | "setMember"
  | "send"
  /** Calls the subject: with the arguments, or with those of a list. `call` and `apply` are given a receiver first. */
  | "invoke"
  | "invokeWithList"
  | "call"
  | "apply";

export type Behaviours = ReadonlyMap<string, Behaviour>;

export interface FlowRules {
  /** Whether objects flow as well as functions. Otherwise a member is followed only where the binder knows its declaration. */
  readonly followsObjects?: boolean;
  /** Whether `a.b` and `a["b"]` are one thing. */
  readonly membersAreEntries?: boolean;
  /** Whether a loop over a record gives its keys. */
  readonly iteratesKeys?: boolean;
  /** Whether a call with an argument that no parameter takes is an error. */
  readonly checksArguments?: boolean;
  /** The parameter that takes a trailing lambda, where that is not just the last one. */
  readonly trailingName?: string;
  /** Whether named arguments also arrive as one record, in the place of the first of them. */
  readonly gathersNames?: boolean;
  /** Whether the policy gives types to libraries' calls, and a library's type holds items of its first type argument. */
  readonly typesLibraries?: boolean;
  /** Whether a call whose name is not written only passes values, and gets no link. */
  readonly linksOnlyNames?: boolean;
  /** The methods that every object has. A variable that holds values of all sorts would lead each such call everywhere. */
  readonly unlinkedNames?: ReadonlySet<string>;
  /** In place of MAX_OBJECTS, where a family's classes usually meet in one variable in greater numbers. */
  readonly maxObjects?: number;
  /** What a first parameter is called that takes the receiver, where no flag says so. */
  readonly receiverName?: string;
  /** The methods that indexing an instance runs, and that a loop over it runs. */
  readonly entryMember?: string;
  readonly iteratorMember?: string;
  /** By the last name as written, where that is not the workspace's. */
  readonly functions?: Behaviours;
  readonly methods?: Behaviours;
  /** Custom nodes that give their first operand, all arguments of the function around them, or a member with a computed name. */
  readonly operators?: Readonly<Record<string, "same" | "arguments" | "member">>;
}

/** From the names that have each behaviour, with spaces between. */
export function behaviours(names: Partial<Record<Behaviour, string>>): Behaviours {
  return new Map(
    Object.entries(names).flatMap(([behaviour, all]) => all.split(" ").map((name) => [name, behaviour as Behaviour] as const)),
  );
}

/** For a language that says nothing: the names that collections and function objects go by nearly everywhere. */
export const USUAL_RULES: FlowRules = {
  functions: behaviours({ copy: "append", same: "move ref" }),
  methods: behaviours({
    add: "add Add append push push_back emplace_back Enqueue",
    put: "put insert emplace TryAdd",
    get: "get at getOrDefault GetValueOrDefault",
    same: "clone unwrap as_ref iter",
    values: "values",
    invoke: "invoke Invoke call run apply accept test",
  }),
};
