// What TypeORM's queries give. Its own typings lose the entity in conditional types.
declare module "typeorm" {
  type Target<T> = new (...args: any[]) => T;
  type Relation<T> = T;
  class Repository<T> {
    manager: EntityManager;
    find(options?: any): Promise<T[]>; findBy(where: any): Promise<T[]>; findByIds(ids: any): Promise<T[]>;
    findAndCount(options?: any): Promise<[T[], number]>; findAndCountBy(where: any): Promise<[T[], number]>;
    findOne(options: any): Promise<T>; findOneBy(where: any): Promise<T>;
    findOneOrFail(options: any): Promise<T>; findOneByOrFail(where: any): Promise<T>;
    create(values: any[]): T[]; create(values?: any): T; merge(entity: T, ...values: any[]): T; preload(values: any): Promise<T>;
    save(entities: any[], options?: any): Promise<T[]>; save(entity: any, options?: any): Promise<T>;
    createQueryBuilder(alias?: string, runner?: any): QueryBuilder<T>;
    extend<C>(methods: C): this & C;
  }
  class TreeRepository<T> extends Repository<T> {}
  class MongoRepository<T> extends Repository<T> {}
  class EntityManager {
    getRepository<T>(entity: Target<T>): Repository<T>;
    withRepository<R>(repository: R): R;
    find<T>(entity: Target<T>, options?: any): Promise<T[]>; findBy<T>(entity: Target<T>, where: any): Promise<T[]>;
    findOne<T>(entity: Target<T>, options: any): Promise<T>; findOneBy<T>(entity: Target<T>, where: any): Promise<T>;
    findOneOrFail<T>(entity: Target<T>, options: any): Promise<T>; findOneByOrFail<T>(entity: Target<T>, where: any): Promise<T>;
    create<T>(entity: Target<T>, values?: any): T;
    save<T>(entity: Target<T>, values: any): Promise<T>; save<T>(entity: T): Promise<T>;
    createQueryBuilder<T>(entity?: Target<T>, alias?: string): QueryBuilder<T>;
    transaction<R>(work: (manager: EntityManager) => R): R; transaction<R>(level: string, work: (manager: EntityManager) => R): R;
  }
  class DataSource {
    constructor(options: any);
    manager: EntityManager;
    initialize(): Promise<this>;
    getRepository<T>(entity: Target<T>): Repository<T>; getTreeRepository<T>(entity: Target<T>): TreeRepository<T>;
    createQueryBuilder<T>(entity?: Target<T>, alias?: string): QueryBuilder<T>;
    createQueryRunner(mode?: any): QueryRunner;
    transaction<R>(work: (manager: EntityManager) => R): R; transaction<R>(level: string, work: (manager: EntityManager) => R): R;
  }
  class Connection extends DataSource {}
  interface QueryRunner { manager: EntityManager }
  function getRepository<T>(entity: Target<T>): Repository<T>;
  class BaseEntity {
    static find<T>(this: Target<T>, options?: any): Promise<T[]>; static findBy<T>(this: Target<T>, where: any): Promise<T[]>;
    static findOne<T>(this: Target<T>, options: any): Promise<T>; static findOneBy<T>(this: Target<T>, where: any): Promise<T>;
    static findOneOrFail<T>(this: Target<T>, options: any): Promise<T>; static findOneByOrFail<T>(this: Target<T>, where: any): Promise<T>;
    static create<T>(this: Target<T>, values?: any): T;
    static createQueryBuilder<T>(this: Target<T>, alias?: string): QueryBuilder<T>;
    save(options?: any): Promise<this>;
  }
  type SelectQueryBuilder<T> = QueryBuilder<T>;
  class QueryBuilder<T> {
    from<U>(entity: Target<U>, alias?: string): QueryBuilder<U>; into<U>(entity: Target<U>): QueryBuilder<U>;
    update(): this; update<U>(entity: Target<U>): QueryBuilder<U>;
    insert(): this; delete(): this; softDelete(): this; restore(): this; clone(): this; withDeleted(): this;
    set(values: any): this; values(values: any): this; returning(columns: any): this;
    select(...args: any[]): this; addSelect(...args: any[]): this; distinct(on?: any): this;
    where(...args: any[]): this; andWhere(...args: any[]): this; orWhere(...args: any[]): this; whereInIds(ids: any): this;
    having(...args: any[]): this; andHaving(...args: any[]): this; groupBy(...args: any[]): this; addGroupBy(...args: any[]): this;
    orderBy(...args: any[]): this; addOrderBy(...args: any[]): this;
    innerJoin(...args: any[]): this; leftJoin(...args: any[]): this;
    innerJoinAndSelect(...args: any[]): this; leftJoinAndSelect(...args: any[]): this;
    setParameter(name: string, value: any): this; setParameters(values: any): this; setLock(...args: any[]): this; cache(...args: any[]): this;
    limit(count?: number): this; offset(count?: number): this; take(count?: number): this; skip(count?: number): this;
    getOne(): Promise<T>; getOneOrFail(): Promise<T>; getMany(): Promise<T[]>; getManyAndCount(): Promise<[T[], number]>;
  }
}
