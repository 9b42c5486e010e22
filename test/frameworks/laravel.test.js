import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { dataIn } from "../support/data.js";
import { scratch } from "../support/scratch.js";
import { joined } from "../support/wiring.js";
import { openHere } from "../support/workspaces.js";

/** By symbol: its links of these kinds, as `label > target`, with `?` behind what is inferred. */
async function linksOf(kinds, marked) {
  const { linked, localId } = await joined(marked);
  const short = (id) => id.replace(/^.*#(?=.)|^resources\/views\/|\.blade\.php|#$/g, "");
  const found = {};
  for (const [path, { links }] of linked) {
    for (const { kind, from, label, confidence, to } of links) {
      if (typeof from !== "number" || !kinds.includes(kind)) continue;
      const key = localId(path, from) || short(path);
      found[key] = [...new Set([...(found[key] ?? []), `${label} > ${short(to)}${confidence === "exact" ? "" : "?"}`])].sort();
    }
  }
  return found;
}

const VIEWS = String.raw`
  // file: app/Shop.php
  <?php
  namespace App;
  use Illuminate\Support\Facades\{Blade, View};
  class Boat { function /*def name*/name() {} function /*def crew*/crew(): array { return [new Sailor()]; } }
  class Sailor { function /*def sailor*/name() {} }
  class Captain extends Sailor { function /*def rank*/rank() {} }
  class Menu { function compose($view) { $view->with('flagship', new Boat()); } }
  function show(Boat $boat) { return view('boats.show', compact('boat'))->with('mate', new Sailor()); }
  function missing() { return view('boats.gone'); }
  function boot() {
    View::composer('parts.*', Menu::class);
    View::share('owner', new Captain());
    Blade::directive('knots', fn ($speed) => '');
  }
  // file: app/View/Components/Forms/BoatCard.php
  <?php
  namespace App\View\Components\Forms;
  class BoatCard extends \Illuminate\View\Component {
    function __construct(public \App\Boat $vessel) {}
    function render() { return view('components.card'); }
  }
  // file: resources/views/boats/show.blade.php
  @foreach($boat->/*calls crew*/crew() as $at => $hand)
    @if ($hand instanceof \App\Captain) {{ $hand->/*calls rank*/rank() }} @else {{ $hand->/*calls none*/rank() }} @endif
    @include('parts.row', ['title' => $boat])
  @endforeach
  @extends('layout')
  {{-- @include('unused') --}} @@include('unused') mail@include.org <a @click="go()">
  @can('steer', $boat) @each('parts.cell', $boat->crew(), 'one') @endcan
  <style>@media (min-width: 1px) {}</style>
  @php $first = $mate; @endphp
  @inject('spare', 'App\Boat')
  {!! $first->/*calls sailor*/name() !!} @knots($spare->/*calls name*/name())
  <x-forms.boat-card :vessel="$boat" /> <x-badge :best-hand="$mate" />
  // file: resources/views/parts/row.blade.php
  {{ $hand->/*calls sailor*/name() }} {{ $title->/*calls name*/name() }} {{ $mate->/*calls sailor*/name() }}
  {{ $flagship->/*calls name*/name() }} {{ $owner->/*calls rank*/rank() }} {{ $other->/*calls none*/name() }}
  // file: resources/views/components/card.blade.php
  {{ $vessel->/*calls name*/name() }}
  // file: resources/views/components/badge/index.blade.php
  {{ $bestHand->/*calls sailor*/name() }} {{ $boat->/*calls none*/name() }}
  // file: resources/views/parts/cell.blade.php
  Ask @captain(or a mate: {{ $one->/*calls sailor*/name() }}
  // file: app/Policies/BoatPolicy.php
  <?php
  namespace App\Policies;
  class BoatPolicy { function steer() {} }
  // file: resources/views/layout.blade.php
  @yield('body')
  // file: resources/views/unused.blade.php
  {{ $boat->/*calls none*/name() }}`;

test("Blade: views, includes, components and composers, with the types that they give", async () => {
  assert.deepEqual(await linksOf(["renders", "runs"], VIEWS), {
    show: ["template boats.show > boats/show"],
    "BoatCard.render": ["template components.card > components/card"],
    "boats/show": [
      "component forms.boat-card > BoatCard.__construct",
      "component forms.boat-card > BoatCard.render",
      "directive knots > boot",
      "policy App\\Boat.steer > BoatPolicy.steer",
      "template badge > components/badge/index",
      "template layout > layout",
      "template parts.cell > parts/cell",
      "template parts.row > parts/row",
    ],
    "parts/cell": ["composer parts.* > Menu.compose"],
    "parts/row": ["composer parts.* > Menu.compose"],
  });
  await checkBindings(VIEWS);
});

test("Eloquent: migrations make tables, and queries read and write them", async () => {
  const { tables, maps, reads, writes } = await dataIn(String.raw`
    // file: database/migrations/2024_01_01_boats.php
    <?php
    use Illuminate\Support\Facades\Schema;
    return new class extends \Illuminate\Database\Migrations\Migration {
      function up() {
        Schema::create('boats', function ($table) {
          $table->id();
          $table->string('title')->index();
          $table->integer('length');
          $table->integer('old');
          $table->softDeletes();
        });
        Schema::create('boat_hand', fn ($t) => $t->id());
        Schema::create('crew', fn ($t) => $t->foreignIdFor(App\Boat::class));
      }
      function down() { Schema::drop('boats'); }
    };
    // file: database/migrations/2024_02_01_names.php
    <?php
    foreach (['boats', 'crew'] as $name) Schema::table($name, fn ($table) => $table->boolean('active'));
    Schema::table('boats', function ($table) {
      $table->renameColumn('title', 'name');
      $table->dropColumn(['old']);
      $table->dropSoftDeletes();
      $table->float('length')->change();
    });
    // file: app/Boat.php
    <?php
    namespace App;
    use Illuminate\Database\Eloquent\Model;
    use Illuminate\Support\Facades\DB;
    /**
     * @property string $name
     * @property int $computed
     */
    class Boat extends Model {
      protected $fillable = ['name'];
      function hands() { return $this->hasMany(Hand::class); }
      function guests() { return $this->belongsToMany(Hand::class)->withTimestamps(); }
      function scopeLong($query) { $query->where('length', '>', 9); }
    }
    abstract class Person extends Model { function leave() { $this->active = false; } }
    class Hand extends Person { protected $table = 'crew'; }
    function find() { return Boat::whereName('a')->orderBy('boats.id')->first()->length; }
    function rename(Boat $boat) { $boat->name = 'b'; $boat->length += 1; }
    function fill(Boat $boat, array $input) { $boat->update($input); }
    function retire(Boat $boat) { $boat->hands()->whereRaw('boat_id > 1')->update(['active' => false]); }
    function leaveAll(Boat $boat) { $boat->guests()->detach(); }
    function raw() { DB::table('crew')->where(fn ($query) => $query->where('active', true))->delete(); }
    function loaded(Boat $boat, $other) { $boat->hands->where('active', true)->first(); $other->update(['name' => 1]); }`);
  assert.deepEqual(tables, { boats: "active id length name", boat_hand: "id", crew: "active boat_id" });
  assert.deepEqual(maps, { Boat: "boats", "Boat.name": "boats.name", Hand: "crew" });
  assert.deepEqual(reads, {
    "Boat.scopeLong": "boats.length",
    find: "boats boats.id boats.length boats.name",
    rename: "boats.length",
    retire: "crew.boat_id",
    raw: "crew.active",
  });
  assert.deepEqual(writes, {
    leaveAll: "boat_hand",
    "Person.leave": "crew.active?",
    rename: "boats.length boats.name",
    fill: "boats boats.name?",
    retire: "crew crew.active",
    raw: "crew",
  });
});

test("Eloquent runs what a model names: scopes, relations, casts, observers and factories", async () => {
  const links = await linksOf(
    ["runs", "triggers"],
    String.raw`
    // file: app/Models/Boat.php
    <?php
    namespace App\Models;
    use Illuminate\Database\Eloquent\{Model, Attributes\ObservedBy};
    class Metres { function get() {} function set() {} }
    class Log { function created() {} function deleted() {} }
    #[ObservedBy(Log::class)]
    class Boat extends Model {
      protected $appends = ['full_name'];
      protected function casts(): array { return ['length' => Metres::class]; }
      function getFullNameAttribute() {}
      function hands() { return $this->hasMany(Hand::class); }
      function scopeLong($query) {}
    }
    class Hand extends Model {
      static function booted() { static::deleting(fn ($hand) => 1); }
      function boat() { return $this->belongsTo(Boat::class); }
      function scopeLong($query) {}
    }
    function load($mock) { Boat::with(['hands.boat:id', 'gone'])->scopes('long'); $mock->with('hands'); }
    function make() { Boat::factory()->create(); }
    function sack(Hand $hand) { $hand->delete(); }
    function sinkAll() { Boat::query()->delete(); }
    // file: database/factories/BoatFactory.php
    <?php
    namespace Database\Factories;
    class BoatFactory extends \Illuminate\Database\Eloquent\Factories\Factory { function definition() {} }`,
  );
  assert.deepEqual(links, {
    Boat: [
      "appends full_name > Boat.getFullNameAttribute",
      "cast length > Metres.get",
      "cast length > Metres.set",
      "observer Log > Log.created",
      "observer Log > Log.deleted",
    ],
    load: ["relation boat > Hand.boat", "relation hands > Boat.hands", "scope long > Boat.scopeLong"],
    make: ["factory BoatFactory > BoatFactory.definition", "model Boat.create > Log.created"],
    sack: ["model Hand.delete > Hand.booted.model Hand.deleting"],
  });
});

test("events, jobs, notifications, commands and schedules", async () => {
  const links = await linksOf(
    ["runs", "triggers"],
    String.raw`
    // file: app/Listeners/Greet.php
    <?php
    namespace App\Listeners;
    class Greet { function handle(\App\Docked $event) {} }
    class Audit { function handle(\Illuminate\Auth\Events\Login $event) {} }
    // file: app/App.php
    <?php
    namespace App;
    use Illuminate\Foundation\Events\Dispatchable;
    use Illuminate\Support\Facades\{Artisan, Bus, Event, Mail, Schedule};
    class Docked { use Dispatchable; }
    class Sailed {}
    class Wave { function handle() {} function twice() {} }
    class Books { function subscribe() { return [Sailed::class => 'onSail']; } function onSail() {} }
    class Events extends \Illuminate\Foundation\Support\Providers\EventServiceProvider {
      protected $listen = [Sailed::class => [Wave::class]];
      function boot() { Event::listen('tide.*', [Wave::class, 'twice']); }
    }
    class Paint implements \Illuminate\Contracts\Queue\ShouldQueue { function handle() {} function failed() {} }
    class Scrub { use \Illuminate\Foundation\Bus\Dispatchable; function __construct() {} function handle() {} }
    class Late extends \Illuminate\Notifications\Notification { function via() {} function toMail() {} function other() {} }
    class Bill extends \Illuminate\Mail\Mailable { function build() {} }
    class Sweep extends \Illuminate\Console\Command { protected $signature = 'dock:sweep {--all}'; function handle() {} }
    function dock() { Docked::dispatch(); }
    function sail() { event(new Sailed()); event('tide.high'); event('wind'); }
    function later($job) { dispatch($job); }
    function work() { later(new Paint()); Scrub::dispatchSync(); }
    function batch($other) { Bus::chain([new Paint()]); $other->dispatch(new Wave()); }
    function tell($user) { $user->notify(new Late()); Mail::to($user)->send(new Bill()); }
    function plan() { Schedule::command('dock:sweep --all')->daily(); Schedule::job(new Scrub())->dailyAt('1:00'); }
    function byHand() { Artisan::call(Sweep::class); Artisan::call('migrate'); }`,
  );
  const paints = ["job Paint > Paint.failed", "job Paint > Paint.handle"];
  assert.deepEqual(links, {
    "Audit.handle": ["event Login > Audit.handle"],
    "Sweep.handle": ["command dock:sweep > Sweep.handle"],
    dock: ["event Docked > Greet.handle"],
    sail: ["event Sailed > Books.onSail", "event Sailed > Wave.handle", "event tide.high > Wave.twice?"],
    work: ["dispatch Scrub > Scrub.__construct", ...paints, "job Scrub > Scrub.handle"],
    batch: paints,
    tell: ["mail Bill > Bill.build", "notification Late > Late.toMail", "notification Late > Late.via"],
    plan: ["command dock:sweep > Sweep.handle", "schedule dailyAt 1:00 > Scrub.handle"],
    byHand: ["command Sweep > Sweep.handle"],
  });
});

test("policies, form requests, rules, settings and certain bindings", async () => {
  const links = await linksOf(
    ["runs", "reads", "writes", "reaches"],
    String.raw`
    // file: config/dock.php
    <?php
    return ['fees' => ['night' => env('FEE', 3)], 'berths' => [1, 2]];
    // file: app/Policies/BoatPolicy.php
    <?php
    namespace App\Policies;
    class BoatPolicy { function viewAny() {} function moor() {} }
    class Harbour { function moor() {} }
    // file: app/Models/Boat.php
    <?php
    namespace App\Models;
    use Illuminate\Support\Facades\{Config, Gate};
    class Boat {}
    class Pier {}
    interface Rates { function quote(); }
    interface Tides { function next(); }
    class Flat implements Rates { function quote() {} }
    class Table implements Tides { function next() {} }
    class Short implements \Illuminate\Contracts\Validation\ValidationRule { function validate() {} }
    class Form extends \Illuminate\Foundation\Http\FormRequest { function rules() { return [new Short()]; } }
    class Provider extends \Illuminate\Support\ServiceProvider {
      protected $policies = [Pier::class => \App\Policies\Harbour::class];
      function register() {
        Gate::define('admin', fn () => true);
        $this->app->bind(Rates::class, Flat::class);
        $this->app->bind(Tides::class, Table::class);
        $this->app->when(Pier::class)->needs(Tides::class)->give(fn () => null);
      }
    }
    class BoatController {
      function __construct(private Rates $rates, private Tides $tides) {}
      function store(Form $form, Boat $boat) { $this->authorize('moor', $boat); }
      function quote() { $this->rates->quote(); $this->tides->next(); }
    }
    function may($user, Pier $pier) { $user->can('view-any', Boat::class); Gate::allows('moor', $pier); Gate::denies('admin'); }
    function fee($name) { return config("dock.fees.$name"); }
    function read() { fee('night'); Config::get('dock.berths.0'); config('other.fees'); config(['dock.fees' => []]); }`,
  );
  assert.deepEqual(links, {
    "BoatController.__construct": ["inject Rates > Flat", "inject Tides > Table?"],
    "BoatController.quote": ["inject Rates > Flat.quote"],
    "BoatController.store": [String.raw`policy App\Models\Boat.moor > BoatPolicy.moor`, "request Form > Form.rules"],
    "Form.rules": ["rule Short > Short.validate"],
    may: [
      "gate admin > Provider.register",
      String.raw`policy App\Models\Boat.viewAny > BoatPolicy.viewAny`,
      String.raw`policy App\Models\Pier.moor > Harbour.moor`,
    ],
    "dock.fees.night": ["env FEE > FEE[setting]"],
    fee: ["setting dock.fees > dock.fees"],
    read: ["setting dock.berths > dock.berths", "setting dock.fees > dock.fees", "setting dock.fees.night > dock.fees.night"],
  });
});

test("what starts from outside, or is not followed, is possible", async (t) => {
  const files = {
    "config/dock.php": "<?php return ['secret' => 'hunter2'];",
    "editor.d.ts": "declare class Editor { focus(): void; }",
    "app/App.php": String.raw`<?php
      class Sweep extends \Illuminate\Console\Command { protected $signature = 'sweep'; function handle() {} }
      class Boat extends \Illuminate\Database\Eloquent\Model { function scopeLong($query) {} }
      class Pier { function idle() {} }
      function narrow(\Illuminate\Database\Eloquent\Builder $any) { $any->long(); }`,
  };
  const workspace = openHere({ workspace: scratch(files), watch: false });
  t.after(() => workspace.close());
  const references = (symbol) => workspace.json("find_references", { symbol });
  for (const [symbol, reason] of [
    ["Sweep.handle", /command sweep/],
    ["Boat.scopeLong", /unbound in code \(app\/App.php:5\)/],
    ["dock.secret", /may be read by a library/],
    ["Editor.focus", /describes code that lies elsewhere/],
  ]) {
    const { usage, reasons } = await references(symbol);
    assert.equal(usage, "possible", symbol);
    assert.match(reasons.join("\n"), reason);
  }
  assert.equal((await references("Pier.idle")).usage, "unused");
  assert.doesNotMatch(await workspace.call("get_file", { path: "config/dock.php" }), /hunter2/);
});
