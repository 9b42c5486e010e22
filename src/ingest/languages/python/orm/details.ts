// What the extractor records about models and their fields. It goes by spelling, and models.ts checks it against the bases.
import { defineDetails } from "../../../facts/details.js";

export type Mapper = "django" | "sqlalchemy";
/** What a relation's attribute holds. SQLAlchemy tells one row from a list by the tables' keys, so that may be `either`. */
export type Relation = "one" | "unique" | "many" | "either" | "query";

export interface OrmDetails {
  /** Of a class whose bases or fields are a mapper's. */
  mapper: Mapper;
  isColumn: boolean;
  relation: Relation;
  /** Of a relation: the other model where a string names it, or USER_MODEL. */
  target: string;
  holdsManager: boolean;
}

export const { detailsOf: ormDetailsOf, setDetails: setOrmDetails } = defineDetails<OrmDetails>();

/** The namespace in which files publish what others find by a string or from the other side of a relation. */
export const REGISTRY = "orm registry";
export const USER_MODEL = "the user model";

/** The names in the registry. */
export const modelEntry = (name: string): string => `model ${name.toLowerCase()}`;
export const relatedEntry = (accessor: string): string => `related ${accessor}`;
export const managerEntry = (className: string): string => `manager ${className}`;
