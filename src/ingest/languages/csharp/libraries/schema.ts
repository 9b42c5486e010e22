// The layout of the metadata tables (ECMA-335, II.22 and II.24.2.6). Each must be known to find the ones behind it.

/**
 * In the order of their numbers. A column is a size in bytes, a heap, a table or a coded index. Those that are read have a
 * name in front.
 */
export const TABLES = {
  Module: "2 string guid guid guid",
  TypeRef: "scope:ResolutionScope name:string namespace:string",
  TypeDef: "flags:4 name:string namespace:string base:TypeDefOrRef fields:Field methods:MethodDef",
  FieldPtr: "Field",
  Field: "flags:2 name:string signature:blob",
  MethodPtr: "MethodDef",
  MethodDef: "4 2 flags:2 name:string signature:blob parameters:Param",
  ParamPtr: "Param",
  Param: "flags:2 position:2 name:string",
  InterfaceImpl: "owner:TypeDef type:TypeDefOrRef",
  MemberRef: "owner:MemberRefParent string blob",
  Constant: "2 HasConstant blob",
  CustomAttribute: "owner:HasCustomAttribute method:CustomAttributeType value:blob",
  FieldMarshal: "HasFieldMarshal blob",
  DeclSecurity: "2 HasDeclSecurity blob",
  ClassLayout: "2 4 TypeDef",
  FieldLayout: "4 Field",
  StandAloneSig: "blob",
  EventMap: "TypeDef Event",
  EventPtr: "Event",
  Event: "2 string TypeDefOrRef",
  PropertyMap: "TypeDef Property",
  PropertyPtr: "Property",
  Property: "2 string blob",
  MethodSemantics: "2 MethodDef HasSemantics",
  MethodImpl: "TypeDef MethodDefOrRef MethodDefOrRef",
  ModuleRef: "string",
  TypeSpec: "signature:blob",
  ImplMap: "2 MemberForwarded string ModuleRef",
  FieldRva: "4 Field",
  EncLog: "4 4",
  EncMap: "4",
  Assembly: "4 2 2 2 2 4 blob string string",
  AssemblyProcessor: "4",
  AssemblyOs: "4 4 4",
  AssemblyRef: "2 2 2 2 4 blob string string blob",
  AssemblyRefProcessor: "4 AssemblyRef",
  AssemblyRefOs: "4 4 4 AssemblyRef",
  File: "4 string blob",
  ExportedType: "4 4 string string Implementation",
  ManifestResource: "4 4 string Implementation",
  NestedClass: "type:TypeDef owner:TypeDef",
  GenericParam: "2 flags:2 owner:TypeOrMethodDef name:string",
  MethodSpec: "MethodDefOrRef blob",
  GenericParamConstraint: "owner:GenericParam type:TypeDefOrRef",
} as const;

export type TableName = keyof typeof TABLES;

export const Table = Object.fromEntries(Object.keys(TABLES).map((name, number) => [name, number])) as Record<TableName, number>;

/** The tables that each coded index may point into, by its low bits. A dash is a value that is not used. */
const CODED_INDEXES: Readonly<Record<string, string>> = {
  TypeDefOrRef: "TypeDef TypeRef TypeSpec",
  HasConstant: "Field Param Property",
  HasCustomAttribute:
    "MethodDef Field TypeRef TypeDef Param InterfaceImpl MemberRef Module DeclSecurity Property Event StandAloneSig ModuleRef " +
    "TypeSpec Assembly AssemblyRef File ExportedType ManifestResource GenericParam GenericParamConstraint MethodSpec",
  HasFieldMarshal: "Field Param",
  HasDeclSecurity: "TypeDef MethodDef Assembly",
  MemberRefParent: "TypeDef TypeRef ModuleRef MethodDef TypeSpec",
  HasSemantics: "Event Property",
  MethodDefOrRef: "MethodDef MemberRef",
  MemberForwarded: "Field MethodDef",
  Implementation: "File AssemblyRef ExportedType",
  CustomAttributeType: "- - MethodDef MemberRef -",
  ResolutionScope: "Module ModuleRef AssemblyRef TypeRef",
  TypeOrMethodDef: "TypeDef MethodDef",
};

/** The numbers of the tables that a column of this sort points into. None for a number or an index into a heap. */
export function targetsOf(sort: string): (number | undefined)[] {
  const names = CODED_INDEXES[sort]?.split(" ") ?? (sort in TABLES ? [sort] : []);
  return names.map((name) => Table[name as TableName]);
}

/** A row of any table: the table's number in the high byte, and the row's below it. Rows start at 1, and 0 is no row. */
export type Token = number;

export const tokenOf = (table: number, row: number): Token => row && (table << 24) | row;
export const tableOf = (token: Token): number => token >> 24;
export const rowOf = (token: Token): number => token & 0xffffff;
