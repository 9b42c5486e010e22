// The part of Prisma's client that does not depend on the schema. A row has its whole model's type, whatever was selected.
declare module "@prisma/client" {
  class PrismaClient {
    constructor(options?: any);
    $extends(extension: any): this;
    $transaction<R>(work: (client: PrismaClient) => R | Promise<R>, options?: any): Promise<R>;
    $transaction<R>(queries: R, options?: any): Promise<{ [K in keyof R]: Awaited<R[K]> }>;
    $queryRaw<R>(query: any, ...values: any[]): Promise<R>;
    $queryRawUnsafe<R>(query: string, ...values: any[]): Promise<R>;
  }
  interface PrismaDelegate<T> {
    findUnique(args: any): Promise<T>; findUniqueOrThrow(args: any): Promise<T>;
    findFirst(args?: any): Promise<T>; findFirstOrThrow(args?: any): Promise<T>; findMany(args?: any): Promise<T[]>;
    create(args: any): Promise<T>; createManyAndReturn(args: any): Promise<T[]>;
    update(args: any): Promise<T>; updateManyAndReturn(args: any): Promise<T[]>; upsert(args: any): Promise<T>;
    delete(args: any): Promise<T>; groupBy(args: any): Promise<T[]>; count(args?: any): Promise<number>;
  }
  namespace Prisma { type TransactionClient = PrismaClient; }
}
