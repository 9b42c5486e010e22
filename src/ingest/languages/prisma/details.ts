// What a schema's attributes say of a model or a field.
import { defineDetails } from "../../facts/details.js";

export interface PrismaDetails {
  /** The table of a model, or the column of a field, where that has another name. */
  storedAs: string;
  /** Of a field: the name of its type. */
  typeName: string;
  /** Of a relation: the fields that hold its key. */
  keyFields: readonly string[];
  /** A composite type, which has no table. */
  isEmbedded: boolean;
}

export const { detailsOf, setDetails } = defineDetails<PrismaDetails>();
