import assert from "node:assert/strict";
import { test } from "node:test";
import { outlineOf } from "../support/sources.js";
import { linksIn } from "../support/wiring.js";

const SCHEMA = `
// file: schema.graphql
type Query { book(id: ID): Book, film: Film, node: Node }
type Mutation { book: Book }
interface Node { id: ID }
type Book implements Node { id: ID, title: String, pageCount: Int }
type Film { title: String }
`;
const QUERY = `
// file: query.graphql
query Shelf { book { pageCount } }
`;

async function linked(code) {
  const { requests, handlers } = await linksIn(code);
  const short = (line) => line.replace("graphql ", "");
  return { asked: requests.filter((line) => !/\[\w+\]/.test(line)).map(short), served: handlers.map(short) };
}

test("a syntax error costs one definition", async () => {
  const symbols = await outlineOf("a.graphql", 'type A { a: Int }\ntype B { b: }\n"Doc"\ntype C { c: Int }\n');
  assert.deepEqual(
    symbols.map(({ localId }) => localId),
    ["A", "A.a", "C", "C.c"],
  );
});

test("only a marked text declares types", async () => {
  const symbols = await outlineOf(
    "a.ts",
    'const defs = gql`\n"Sold." type Book { title: String }`;\nconst sample = `type Film { a: B }`;',
  );
  assert.deepEqual(symbols.map(({ localId, line, doc }) => `${localId} ${line} ${doc}`.trim()).sort(), [
    "defs 1",
    "defs.Book 2 Sold.",
    "defs.Book.title 2",
    "sample 3",
  ]);
});

test("each field is followed by its parent's type", async () => {
  const { asked } = await linked(`${SCHEMA}
    // file: app.js
    const PART = gql\`fragment Part on Film { title }\`;
    const ALL = gql\`query { other: book { title gone { title } } film { ...Part } node { ... on Book { id } } } \${PART}\`;
    function add(id) { return fetch("/graphql", { body: \`mutation { book(id: \${id}) { __typename } }\` }); }
    const prose = "query the book { now";
// file: app.py
def count(client): client.execute("query {\\n book { pageCount } }")`);
  assert.deepEqual(
    asked.map((line) => line.replace(/ = .*/, "")),
    ["ALL -> Book.id", "ALL -> Book.title", "ALL -> Query.book", "ALL -> Query.film", "ALL -> Query.node"].concat(
      ["ALL -> fragment Part", "PART -> Film.title", "add -> Mutation.book"],
      ["count -> Book.pageCount", "count -> Query.book"],
    ),
  );
});

test("a schema may name its roots, and each application keeps its own", async () =>
  assert.deepEqual(
    await linked(`
    // file: a/schema.js
    const a = gql\`schema { query: Root } type Root { me: User } type User { name: String, age: Int }\`;
    export const ownResolvers = { User: { age() {} } };
    // file: b/schema.js
    const b = gql\`schema { query: Root } type Root { me: User } type User { name: String }\`;
    export const resolvers = { User: { name() {} } };
    // file: b/page.js
    const page = gql\`{ me { name age } }\`;`),
    {
      asked: ["page -> Root.me = b.Root.me", "page -> User.name = b.User.name"],
      served: ["User.age -> ownResolvers.User.age", "User.name -> resolvers.User.name"],
    },
  ));

test("scripts name the operations of files", async () => {
  const { asked } = await linked(`${SCHEMA}${QUERY}
    // file: app.ts
    import Imported from "./query.graphql";
    import { useShelfQuery } from "./generated/hooks";
    export function viaImport() { return run(Imported); }
    export function viaHook() { return useShelfQuery(); }
    // file: own.ts
    function useShelfQuery() {}
    export function decoy() { useShelfQuery(); }`);
  assert.deepEqual(asked.slice(2), ["viaHook -> operation Shelf = Shelf", "viaImport -> operation Shelf = Shelf"]);
});

test("resolver maps", async () => {
  const { served } = await linked(`${SCHEMA}
    // file: books.ts
    export const queries = { book: () => null };
    export const Mutation = { book() {} };
    export const films: FilmResolvers = { title() {} };
    // file: main.ts
    import { queries } from "./books";
    const map = { Query: { ...queries, film: { resolve() {} }, undeclared() {} }, Book: { id: () => 1 } };
    const decoy = { Book: { title() {} } };`);
  assert.deepEqual(served, [
    "Book.id -> map.Book.id",
    "Film.title -> films.title",
    "Mutation.book -> Mutation.book",
    "Node.id -> map.Book.id",
    "Query.book -> queries.book",
    "Query.film -> map.Query.resolve",
  ]);
});

test("Ariadne, Spring, DGS and gqlgen", async () => {
  const { served } = await linked(`${SCHEMA}
// file: app.py
from ariadne import ObjectType, QueryType
query = QueryType()
film = ObjectType("Film")
@query.field("film")
def find_film(): pass
@film.field("title")
def film_title(): pass
// file: Books.java
import org.springframework.graphql.data.method.annotation.*;
import com.netflix.graphql.dgs.DgsMutation;
class Books {
  @QueryMapping Book book() {}
  @SchemaMapping String title(Book book) {}
  @DgsMutation(field = "book") Book add() {}
}
// file: resolvers.go
package graph
type bookResolver struct{}
func (r *bookResolver) PageCount() {}`);
  assert.deepEqual(served, [
    "Book.pageCount -> bookResolver.PageCount",
    "Book.title -> Books.title(Book)",
    "Film.title -> film_title",
    "Mutation.book -> Books.add()",
    "Query.book -> Books.book()",
    "Query.film -> find_film",
  ]);
});

const NEST = `
  // file: books.ts
  import { Field, ObjectType, Query, ResolveField, Resolver } from "@nestjs/graphql";
  @ObjectType() class Printed { @Field() pageCount: number; }
  @ObjectType("Book") class BookModel extends Printed {}
  @Resolver(() => BookModel)
  class Books {
    @Query(() => [BookModel], { name: "book" }) find() {}
    @ResolveField() title() {}
  }`;

test("decorated classes declare a schema, or serve the one that is written out", async () => {
  assert.deepEqual((await linked(QUERY + NEST)).asked, [
    "Shelf -> Book.pageCount = Printed.pageCount",
    "Shelf -> Query.book = Books.find",
  ]);
  assert.deepEqual((await linked(SCHEMA + NEST)).served, [
    "Book -> BookModel",
    "Book.pageCount -> Printed.pageCount",
    "Book.title -> Books.title",
    "Query.book -> Books.find",
  ]);
});

const CODE_FIRST = {
  Strawberry: [
    `// file: app.py
import strawberry
@strawberry.type
class Book:
    page_count: int
@strawberry.type
class Root:
    @strawberry.field
    def book(self) -> list[Book]: pass
schema = strawberry.Schema(query=Root)`,
    ["Book.pageCount = Book.page_count", "Root.book = Root.book"],
    [],
  ],
  Graphene: [
    `// file: app.py
import graphene
class Book(graphene.ObjectType):
    page_count = graphene.Int()
class Books:
    book = graphene.List(lambda: Book)
    def resolve_book(self, info): pass
class Query(Books, graphene.ObjectType): pass`,
    ["Book.pageCount = Book.page_count", "Query.book = Books.book"],
    ["Books.book -> Books.resolve_book"],
  ],
  "graphql-js": [
    `// file: app.js
    import { GraphQLList, GraphQLObjectType } from "graphql";
    const Book = new GraphQLObjectType({ name: "Book", fields: { pageCount: { type: Int } } });
    const Root = new GraphQLObjectType({ name: "Query", fields: () => ({ book: { type: new GraphQLList(Book), resolve() {} } }) });`,
    ["Book.pageCount = Book", "Query.book = Root.fields.resolve"],
    [],
  ],
  Pothos: [
    `// file: app.ts
    import SchemaBuilder from "@pothos/core";
    const builder = new SchemaBuilder({});
    const Book = builder.objectRef("Book").implement({ fields: (t) => ({ pageCount: t.exposeInt("pages") }) });
    builder.queryField("book", (t) => t.field({ type: [Book], resolve: () => [] }));`,
    ["Book.pageCount = Book", "Query.book = resolve"],
    [],
  ],
  Nexus: [
    `// file: app.ts
    import { objectType, queryField } from "nexus";
    const Book = objectType({ name: "Book", definition(t) { t.nonNull.int("pageCount"); } });
    const book = queryField("book", { type: "Book", resolve() {} });`,
    ["Book.pageCount = Book.definition", "Query.book = book.resolve"],
    [],
  ],
};

for (const [library, [code, asked, served]] of Object.entries(CODE_FIRST))
  test(library, async () =>
    assert.deepEqual(await linked(QUERY + code), { asked: asked.map((line) => `Shelf -> ${line}`), served }),
  );
