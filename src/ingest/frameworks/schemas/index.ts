import type { Framework } from "../core/framework.js";
import { graphql, graphqlImports } from "./graphql.js";
import { graphqlBuilders } from "./graphql-builders.js";
import { graphqlClasses } from "./graphql-classes.js";
import { graphqlResolvers } from "./graphql-resolvers.js";
import { grpc } from "./grpc.js";
import { trpc } from "./trpc.js";

export const frameworks: readonly Framework[] = [
  grpc,
  graphql,
  graphqlImports,
  ...graphqlResolvers,
  ...graphqlClasses,
  ...graphqlBuilders,
  trpc,
];
