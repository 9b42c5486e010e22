import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

test("tags, mixins and magic methods give members and their types", () =>
  checkBindings(String.raw`
  // file: shop.php
  <?php
  namespace Shop;
  class Money { function /*def format*/format() {} public $/*def cents*/cents; }
  class Decoy { function format() {} function total() {} function flush() {} }
  class Store { function /*def flush*/flush(): Money {} public Money $/*def float*/float; }
  class Base { function /*def find*/find() {} }
  /**
   * @method Money /*def total*/total(array $rates = [1, 2], string ...$codes) The sum (with tax)
   * @method static self /*def open*/open()
   * @method static reset()
   * @method Money find()
   * @property-read Money[]|null $/*def lines*/lines
   */
  class Cart extends Base {
    function /*def call*/__call($name, $arguments) {}
  }
  /** @mixin Store */
  class Till {}
  /** @mixin Two */
  class One {}
  /** @mixin One */
  class Two {}
  class Logged {
    function __construct(private Store $store) {}
    function __call($method, $arguments) { return $this->store->$method(...$arguments); }
  }
  class Prices { function /*def get*/__get(string $name): Money {} }
  class Chain {
    function __call($name, $arguments): static {}
    function /*def end*/end() {}
  }
  function run(Cart $cart, Till $till, One $one, Logged $logged, Prices $prices, Chain $chain) {
    $cart->/*calls total exact*/total()->/*calls format*/format();
    $cart->/*implicit call*/total();
    Cart::/*calls open*/open()->reset()->/*calls find*/find()->/*calls format*/format();
    foreach ($cart->/*uses lines*/lines as $line) $line->/*calls format*/format();
    $till->/*calls flush inferred*/flush()->/*calls format*/format();
    $till->/*uses float*/float->/*uses cents*/cents;
    $one->/*calls none*/format();
    $logged->/*calls flush*/flush();
    $logged->/*uses none*/float;
    $prices->/*implicit get*/tea->/*calls format*/format();
    $chain->anything()->/*calls end*/end();
  }`));

test("a trait's methods go by their new names, and closures and arrays get types from their code", () =>
  checkBindings(String.raw`
  // file: main.php
  <?php
  trait Loud { function /*def loud*/say() {} }
  trait Quiet { function /*def quiet*/say() {} function /*def rest*/rest() {} }
  class Cat {
    use Loud, Quiet { Loud::say insteadof Quiet; Quiet::say as whisper; rest as protected nap; }
    function /*def feed*/feed() { $this->/*calls rest*/nap(); }
  }
  trait Hungry { function eat() { $this->/*calls bowl inferred*/bowl()->/*calls feed*/feed(); $this->/*calls none*/feed(); } }
  class Home { use Hungry; function /*def bowl*/bowl(): Cat {} }
  enum Meal: int { case Tea = 1; function /*def hour*/hour() {} }
  Meal::from(1)->/*calls hour*/hour();
  function cats(): array { return [new Cat()]; }
  /** @param callable(Cat, int): void $visit */
  function visit(callable $visit) {}
  (new Cat())->/*calls loud*/say();
  (new Cat())->/*calls quiet*/whisper();
  visit(fn ($cat) => $cat->/*calls feed*/feed());
  foreach (array_map(fn ($cat) => $cat, cats()) as $one) $one->/*calls feed*/feed();`));

test("Laravel's container and facades give what is bound", () =>
  checkBindings(String.raw`
  // file: app/Rates.php
  <?php
  namespace App;
  interface Rates { function /*def rates*/quote(); }
  class Tax implements Rates { function /*def tax*/quote() {} }
  class Courier { function /*def courier*/quote() {} }
  class Fake implements Rates { function quote() {} }
  class Taxes extends \Illuminate\Support\Facades\Facade {
    protected static function getFacadeAccessor() { return 'tax'; }
  }
  /** @method static int /*def promised*/quote() */
  class Couriers extends \Illuminate\Support\Facades\Facade {
    protected static function getFacadeAccessor() { return Courier::class; }
  }
  class Provider extends \Illuminate\Support\ServiceProvider {
    public $singletons = ['tax' => Tax::class];
    function register() {
      $this->app->bind(Rates::class, Tax::class);
      $this->app->singleton('post', fn () => new Courier());
      $this->statement->bind('courier', Courier::class);
    }
  }
  // file: tests/RatesTest.php
  <?php
  app()->instance('tax', new App\Fake());
  // file: config/app.php
  <?php
  return ['aliases' => Facade::defaultAliases()->merge(['Levy' => App\Taxes::class])->toArray()];
  // file: app/main.php
  <?php
  namespace App;
  use Facades\App\Courier as Live;
  app(Rates::class)->/*calls rates*/quote();
  resolve('tax')->/*calls tax*/quote();
  app()->make('post')->/*calls courier*/quote();
  \App::make(Courier::class)->/*calls courier*/quote();
  app('courier')->/*calls none*/quote();
  \Nova\Field::make(Tax::class)->/*calls none*/quote();
  Taxes::/*calls tax*/quote();
  \Levy::/*calls tax*/quote();
  Couriers::/*calls courier,promised*/quote();
  Live::/*calls courier*/quote();`));

test("Eloquent's scopes, relations, accessors and queries need no vendor folder", () =>
  checkBindings(String.raw`
  // file: app/Models/Post.php
  <?php
  namespace App\Models;
  use Illuminate\Database\Eloquent\{Builder, Collection, Model};
  use Illuminate\Database\Eloquent\Attributes\Scope;
  use Illuminate\Database\Eloquent\Casts\Attribute;
  use Illuminate\Database\Eloquent\Relations\HasMany;
  enum Status { case Open; function /*def label*/label() {} }
  trait Authored { function /*def author*/author() { return $this->belongsTo(User::class); } }
  /**
   * @method static Builder visible()
   * @property Collection $replies
   */
  class Post extends Model {
    use Authored;
    protected $casts = ['status' => Status::class];
    function /*def visible*/scopeVisible(Builder $query): Builder { return $query->/*calls recent*/recent(); }
    #[Scope] protected function /*def recent*/recent(Builder $query): void {}
    function /*def replies*/replies(): HasMany { return $this->hasMany(Reply::class)->latest(); }
    function /*def getTitle*/getLongTitleAttribute() {}
    function /*def setTitle*/setLongTitleAttribute($value) {}
    protected function /*def mood*/lastMood(): Attribute { return Attribute::make(get: fn () => Status::Open); }
    function /*def url*/url() {}
  }
  class Reply extends Model {
    function /*def replyVisible*/scopeVisible($query) {}
    function /*def replyUrl*/url() {}
  }
  class Users extends Builder { function /*def active*/active(): static {} }
  class User extends \Illuminate\Foundation\Auth\User {
    function newEloquentBuilder($query) { return new Users($query); }
    function /*def greet*/greet() {}
  }
  function start(): Builder { return Post::query(); }
  /** @param Collection<int, Reply> $replies */
  function run(Post $post, Builder $any, Collection $replies) {
    Post::/*calls visible*/visible()->whereTitle('a')->/*calls recent*/recent()->first()->/*calls url*/url();
    Post::/*calls recent*/recent()->findOrFail(1)->/*calls url*/url();
    foreach (start()->/*calls visible*/visible()->paginate() as $row) $row->/*calls url*/url();
    $any->/*calls none*/visible();
    $post->replies()->/*calls replyVisible*/visible()->get()->map(fn ($reply) => $reply->/*calls replyUrl*/url());
    $post->/*uses replies*/replies->first()->/*calls replyUrl*/url();
    $replies->last()->/*calls replyUrl*/url();
    Post::whereHas('replies', fn (Builder $query) => $query->/*calls replyVisible*/visible());
    Post::where(function (Builder $query) { $query->/*calls visible*/visible(); });
    $post->/*uses author*/author->/*calls greet*/greet();
    $post->author()->/*calls active*/active();
    User::/*calls active*/active()->where('a', 1)->first()->/*calls greet*/greet();
    $post->/*uses setTitle*/long_title = $post->/*uses getTitle*/long_title;
    $post->/*uses mood*/last_mood->/*calls label*/label();
    $post->status->/*calls label*/label();
    $post->/*uses none*/url;
    Post::factory()->/*calls draft*/draft()->create()->/*calls url*/url();
    auth()->user()->/*calls greet*/greet();
  }
  // file: database/factories/PostFactory.php
  <?php
  namespace Database\Factories;
  class PostFactory extends \Illuminate\Database\Eloquent\Factories\Factory {
    function /*def draft*/draft() { return $this->state([]); }
  }`));
