<?php
// What Laravel's queries, relations, factories and collections hold. These stand in for the installed classes, so that rows have
// the same types with and without a vendor folder. Each has one type parameter, for its values.

namespace Illuminate\Support;

/**
 * @template T
 * @extends \_array<T>
 * @property T $each
 * @method T first(callable(T) $test)
 * @method T firstOrFail(callable(T) $test)
 * @method T last(callable(T) $test)
 * @method T sole(callable(T) $test)
 * @method T firstWhere()
 * @method T get()
 * @method T pop()
 * @method T pull()
 * @method T shift()
 * @method T random()
 * @method T find()
 * @method T findOrFail()
 * @method T[] all()
 * @method $this each(callable(T) $step)
 * @method $this filter(callable(T) $step)
 * @method $this reject(callable(T) $step)
 * @method $this sortBy(callable(T) $step)
 * @method $this sortByDesc(callable(T) $step)
 * @method $this unique(callable(T) $step)
 * @method $this keyBy(callable(T) $step)
 * @method $this takeWhile(callable(T) $step)
 * @method $this takeUntil(callable(T) $step)
 * @method $this skipWhile(callable(T) $step)
 * @method $this skipUntil(callable(T) $step)
 * @method $this sort(callable(T, T) $order)
 * @method $this when($test, callable($this) $step)
 * @method $this unless($test, callable($this) $step)
 * @method $this add()
 * @method $this concat()
 * @method $this diff()
 * @method $this except()
 * @method $this forget()
 * @method $this forPage()
 * @method $this intersect()
 * @method $this merge()
 * @method $this only()
 * @method $this prepend()
 * @method $this push()
 * @method $this put()
 * @method $this reverse()
 * @method $this shuffle()
 * @method $this skip()
 * @method $this slice()
 * @method $this sortDesc()
 * @method $this sortKeys()
 * @method $this take()
 * @method $this values()
 * @method $this where()
 * @method $this whereIn()
 * @method $this whereNotIn()
 * @method $this whereNotNull()
 * @method $this whereNull()
 * @method $this collect()
 * @method $this toBase()
 * @method $this load()
 * @method $this loadCount()
 * @method $this loadMissing()
 * @method $this fresh()
 * @method Collection<$this> groupBy(callable(T) $step)
 * @method Collection<$this> partition(callable(T) $step)
 * @method Collection<$this> chunk(callable(T) $step)
 * @method Collection<$this> split(callable(T) $step)
 * @method bool contains(callable(T) $test)
 * @method bool doesntContain(callable(T) $test)
 * @method bool every(callable(T) $test)
 * @method bool some(callable(T) $test)
 * @method int sum(callable(T) $step)
 * @method int min(callable(T) $step)
 * @method int max(callable(T) $step)
 * @method int avg(callable(T) $step)
 * @method int search(callable(T) $step)
 * @method Collection flatMap(callable(T) $step)
 * @method Collection mapWithKeys(callable(T) $step)
 * @method Collection transform(callable(T) $step)
 * @method Collection pluck()
 * @method Collection keys()
 * @method Collection flatten()
 * @method Collection collapse()
 * @method mixed reduce(callable(mixed, T) $step)
 */
class Collection extends \_array
{
    /**
     * @template R
     * @param callable(T): R $step
     * @return Collection<R>
     */
    public function map($step) {}
    /**
     * @template R
     * @param R[] $items
     * @return Collection<R>
     */
    public static function make($items) {}
    /**
     * @template R
     * @param R|R[] $items
     * @return Collection<R>
     */
    public static function wrap($items) {}
}

/**
 * @template T
 * @extends Collection<T>
 */
class LazyCollection extends Collection {}

namespace Illuminate\Support\Facades;

abstract class Facade {}

namespace Illuminate\Contracts\Pagination;

/**
 * @template T
 * @extends \_array<T>
 * @mixin \Illuminate\Support\Collection<T>
 * @method T[] items()
 * @method \Illuminate\Support\Collection<T> getCollection()
 * @method $this appends()
 * @method $this withPath()
 * @method $this withQueryString()
 * @method $this onEachSide()
 */
interface Paginator extends \_array {}

/**
 * @template T
 * @extends Paginator<T>
 */
interface LengthAwarePaginator extends Paginator {}

/**
 * @template T
 * @extends Paginator<T>
 */
interface CursorPaginator extends Paginator {}

namespace Illuminate\Pagination;

/**
 * @template T
 * @implements Paginator<T>
 */
class Paginator implements \Illuminate\Contracts\Pagination\Paginator {}

/**
 * @template T
 * @implements LengthAwarePaginator<T>
 */
class LengthAwarePaginator implements \Illuminate\Contracts\Pagination\LengthAwarePaginator {}

/**
 * @template T
 * @implements CursorPaginator<T>
 */
class CursorPaginator implements \Illuminate\Contracts\Pagination\CursorPaginator {}

namespace Illuminate\Database\Eloquent;

/**
 * @template T
 * @extends Collection<T>
 */
class Collection extends \Illuminate\Support\Collection {}

/**
 * @method $this fill()
 * @method $this forceFill()
 * @method $this fresh()
 * @method $this refresh()
 * @method $this replicate()
 * @method $this newInstance()
 * @method $this load()
 * @method $this loadCount()
 * @method $this loadMissing()
 * @method $this makeHidden()
 * @method $this makeVisible()
 * @method $this append()
 * @method $this setRelation()
 * @method $this unsetRelation()
 * @method $this setAttribute()
 * @method $this setHidden()
 * @method $this setRawAttributes()
 * @method Collection<static> all()
 * @method bool save()
 * @method bool saveQuietly()
 * @method bool saveOrFail()
 * @method bool update()
 * @method bool updateQuietly()
 * @method bool delete()
 * @method bool forceDelete()
 * @method bool restore()
 * @method bool touch()
 * @method bool push()
 * @method bool is()
 * @method bool isNot()
 * @method bool isDirty()
 * @method bool wasChanged()
 * @method bool relationLoaded()
 * @method bool trashed()
 * @method int destroy()
 * @method mixed getKey()
 * @method mixed getKeyName()
 * @method mixed getTable()
 * @method mixed getMorphClass()
 * @method mixed getAttribute()
 * @method mixed getAttributes()
 * @method mixed getOriginal()
 * @method mixed getRelation()
 * @method mixed toArray()
 * @method mixed toJson()
 * @method mixed only()
 * @method void creating(callable(static) $listener)
 * @method void created(callable(static) $listener)
 * @method void updating(callable(static) $listener)
 * @method void updated(callable(static) $listener)
 * @method void saving(callable(static) $listener)
 * @method void saved(callable(static) $listener)
 * @method void deleting(callable(static) $listener)
 * @method void deleted(callable(static) $listener)
 * @method void restoring(callable(static) $listener)
 * @method void restored(callable(static) $listener)
 * @method void retrieved(callable(static) $listener)
 * @method void addGlobalScope($name, callable(Builder<static>) $scope)
 * @method Relations\MorphTo morphTo()
 */
abstract class Model
{
    /**
     * @template R
     * @param class-string<R> $related
     * @return Relations\HasOne<R>
     */
    public function hasOne($related, ...$keys) {}
    /**
     * @template R
     * @param class-string<R> $related
     * @return Relations\HasMany<R>
     */
    public function hasMany($related, ...$keys) {}
    /**
     * @template R
     * @param class-string<R> $related
     * @return Relations\HasOneThrough<R>
     */
    public function hasOneThrough($related, ...$keys) {}
    /**
     * @template R
     * @param class-string<R> $related
     * @return Relations\HasManyThrough<R>
     */
    public function hasManyThrough($related, ...$keys) {}
    /**
     * @template R
     * @param class-string<R> $related
     * @return Relations\BelongsTo<R>
     */
    public function belongsTo($related, ...$keys) {}
    /**
     * @template R
     * @param class-string<R> $related
     * @return Relations\BelongsToMany<R>
     */
    public function belongsToMany($related, ...$keys) {}
    /**
     * @template R
     * @param class-string<R> $related
     * @return Relations\MorphOne<R>
     */
    public function morphOne($related, ...$keys) {}
    /**
     * @template R
     * @param class-string<R> $related
     * @return Relations\MorphMany<R>
     */
    public function morphMany($related, ...$keys) {}
    /**
     * @template R
     * @param class-string<R> $related
     * @return Relations\MorphToMany<R>
     */
    public function morphToMany($related, ...$keys) {}
    /**
     * @template R
     * @param class-string<R> $related
     * @return Relations\MorphToMany<R>
     */
    public function morphedByMany($related, ...$keys) {}
}

/**
 * @template T
 * @method T first()
 * @method T firstOrFail()
 * @method T firstOr()
 * @method T firstWhere()
 * @method T firstOrNew()
 * @method T firstOrCreate()
 * @method T createOrFirst()
 * @method T updateOrCreate()
 * @method T sole()
 * @method T findOrNew()
 * @method T create()
 * @method T createQuietly()
 * @method T forceCreate()
 * @method T make()
 * @method T getModel()
 * @method T newModelInstance()
 * @method T|Collection<T> find()
 * @method T|Collection<T> findOrFail()
 * @method T|Collection<T> findOr()
 * @method Collection<T> get()
 * @method Collection<T> findMany()
 * @method Collection<T> hydrate()
 * @method Collection<T> fromQuery()
 * @method \Illuminate\Support\LazyCollection<T> cursor()
 * @method \Illuminate\Support\LazyCollection<T> lazy()
 * @method \Illuminate\Support\LazyCollection<T> lazyById()
 * @method \Illuminate\Support\Collection pluck()
 * @method \Illuminate\Pagination\LengthAwarePaginator<T> paginate()
 * @method \Illuminate\Pagination\Paginator<T> simplePaginate()
 * @method \Illuminate\Pagination\CursorPaginator<T> cursorPaginate()
 * @method $this where(callable($this) $group)
 * @method $this orWhere(callable($this) $group)
 * @method $this whereNot(callable($this) $group)
 * @method $this orWhereNot(callable($this) $group)
 * @method $this tap(callable($this) $group)
 * @method $this when($test, callable($this) $then, callable($this) $otherwise)
 * @method $this unless($test, callable($this) $then, callable($this) $otherwise)
 * @method bool chunk($count, callable(Collection<T>) $step)
 * @method bool chunkById($count, callable(Collection<T>) $step)
 * @method bool each(callable(T) $step)
 * @method bool eachById(callable(T) $step)
 * @method bool exists()
 * @method bool doesntExist()
 * @method int count()
 * @method int sum()
 * @method int min()
 * @method int max()
 * @method int avg()
 * @method int update()
 * @method int upsert()
 * @method int updateOrInsert()
 * @method int insert()
 * @method int insertGetId()
 * @method int insertOrIgnore()
 * @method int increment()
 * @method int decrement()
 * @method int delete()
 * @method int forceDelete()
 * @method int restore()
 * @method int truncate()
 * @method mixed value()
 * @method mixed toSql()
 * @method mixed toBase()
 * @method mixed getQuery()
 * @method mixed getBindings()
 */
class Builder {}

namespace Illuminate\Database\Eloquent\Relations;

use Illuminate\Database\Eloquent\{Builder, Collection, Model};

/**
 * @template T
 * @extends Builder<T>
 * @method T save()
 * @method T getRelated()
 * @method Collection<T> createMany()
 * @method Collection<T> saveMany()
 * @method mixed attach()
 * @method mixed detach()
 * @method mixed sync()
 * @method mixed syncWithoutDetaching()
 * @method mixed toggle()
 * @method mixed updateExistingPivot()
 * @method mixed associate()
 * @method mixed dissociate()
 * @method HasOne<T> one()
 */
abstract class Relation extends Builder {}

/** @template T @extends Relation<T> */
class HasOneOrMany extends Relation {}

/** @template T @extends HasOneOrMany<T> */
class HasOne extends HasOneOrMany {}

/** @template T @extends HasOneOrMany<T> */
class HasMany extends HasOneOrMany {}

/** @template T @extends HasOneOrMany<T> */
class MorphOne extends HasOneOrMany {}

/** @template T @extends HasOneOrMany<T> */
class MorphMany extends HasOneOrMany {}

/** @template T @extends Relation<T> */
class HasOneThrough extends Relation {}

/** @template T @extends Relation<T> */
class HasManyThrough extends Relation {}

/** @template T @extends Relation<T> */
class BelongsTo extends Relation {}

/** @template T @extends BelongsTo<T> */
class MorphTo extends BelongsTo {}

/** @template T @extends Relation<T> */
class BelongsToMany extends Relation {}

/** @template T @extends BelongsToMany<T> */
class MorphToMany extends BelongsToMany {}

class Pivot extends Model {}

class MorphPivot extends Pivot {}

namespace Illuminate\Database\Eloquent\Casts;

/**
 * @template T
 * @method $this shouldCache()
 * @method $this withoutObjectCaching()
 */
class Attribute
{
    /**
     * @template R
     * @param callable(): R $get
     * @return Attribute<R>
     */
    public static function make($get = null, $set = null) {}
    /**
     * @template R
     * @param callable(): R $get
     * @return Attribute<R>
     */
    public static function get($get = null, $set = null) {}
    /**
     * @return Attribute
     */
    public static function set($set) {}
}

namespace Illuminate\Database\Eloquent\Factories;

/**
 * @template T
 * @method T|\Illuminate\Database\Eloquent\Collection<T> create()
 * @method T|\Illuminate\Database\Eloquent\Collection<T> createQuietly()
 * @method T|\Illuminate\Database\Eloquent\Collection<T> make()
 * @method T createOne()
 * @method T createOneQuietly()
 * @method T makeOne()
 * @method \Illuminate\Database\Eloquent\Collection<T> createMany()
 * @method static new()
 * @method static times()
 * @method static count()
 * @method static state()
 * @method static sequence()
 * @method static for()
 * @method static has()
 * @method static hasAttached()
 * @method static recycle()
 * @method static afterMaking(callable(T) $step)
 * @method static afterCreating(callable(T) $step)
 */
abstract class Factory {}

namespace Illuminate\Foundation\Auth;

class User extends \Illuminate\Database\Eloquent\Model {}
