import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

const PETS = `
  // file: Pets.php
  <?php
  namespace Home\\Pets;
  class /*def Cat*/Cat { public function /*def cat*/feed() {} public static function /*def make*/make(): static { return new /*calls Cat*/static(); } }
  class Dog { public function /*def dog*/feed() {} }
  function /*def adopt*/adopt(): Dog {}`;

test("use, aliases, groups, relative names and functions", () =>
  checkBindings(`${PETS}
  // file: main.php
  <?php
  namespace Home;
  use Home\\Pets\\{/*imports Cat*/Cat as Dog};
  use function Home\\Pets\\adopt;
  require __DIR__ . '/*imports file:Pets.php*//Pets.php';
  Dog::/*calls make*/make()->/*calls cat*/feed();
  (new Pets\\Dog())->/*calls dog*/feed();
  /*calls adopt*/adopt()->/*calls dog*/feed();
  /*calls external*/strlen('a');`));

test("properties, PHPDoc, loops, instanceof and callable arrays carry types", () =>
  checkBindings(`${PETS}
  class House {
    /** @var array<string, Cat> */
    private $cats;
    private $guard;
    public function __construct(private ?Dog $dog) { $this->guard = new Dog(); }
    /** @param Dog[] $pack */
    public function /*def run*/run(array $pack, $other) {
      foreach ($this->cats as $name => $cat) $cat->/*calls cat*/feed();
      array_pop($pack)->/*calls dog*/feed();
      $this->dog?->/*calls dog exact*/feed();
      $this->guard->/*calls dog inferred*/feed();
      if ($other instanceof Cat) $other->/*calls cat*/feed();
      $other->/*calls name_only*/feed();
      array_map([$this, '/*uses run*/run'], $pack);
    }
  }`));

test("traits, parents and interfaces", () =>
  checkBindings(`
  // file: a.php
  <?php
  interface /*def Job*/Job { function /*def required*/run(); }
  trait Logs { function /*def log*/log() {} }
  class Base { function /*def base*/__construct() {} function log() {} }
  class Task extends Base implements /*implements Job*/Job {
    use Logs;
    function __construct() { parent::/*calls base*/__construct(); }
    function /*overrides required*/run() { $this->/*calls log*/log(); }
  }`));

test("a generic doc comment says more than the declared class", () =>
  checkBindings(`
  // file: a.php
  <?php
  interface Part { function /*def size*/size(); }
  class Wheel implements Part { function size() {} function /*def spin*/spin() {} }
  class Top { function spin() {} }
  /** @template T */
  class Box {
    /** @return T */
    function open() {}
  }
  class Car {
    /**
     * @template T of Part
     * @param class-string<T> $class
     * @return T
     */
    function part(string $class): Part {}
    /** @return Box<Wheel> */
    function spare(): Box {}
    function drive(string $name) {
      $this->part(Wheel::class)->/*calls spin*/spin();
      $this->part($name)->/*calls size*/size();
      $this->spare()->open()->/*calls spin*/spin();
    }
  }`));

test("a guard or an assertion tells a variable's class to the code after it", () =>
  checkBindings(`
  // file: a.php
  <?php
  class Wheel { function /*def spin*/spin() {} }
  class Top { function spin() {} }
  function run($a, $b, $c, $d, $e, $test) {
    if (!$a instanceof Wheel) { throw new Exception(); }
    $a->/*calls spin*/spin();
    assert($b instanceof Wheel);
    $b->/*calls spin*/spin();
    $test->assertInstanceOf(Wheel::class, $c);
    $c->/*calls spin*/spin();
    if (!($d instanceof Wheel)) { log(); }
    $d->/*calls none*/spin();
    if ($e instanceof Wheel) return;
    $e->/*calls none*/spin();
  }`));

test("a name's prefix is a namespace, even where a class has that name", () =>
  checkBindings(String.raw`
  // file: Node.php
  <?php
  namespace Tree;
  interface Node {}
  new Node\/*calls leaf*/Leaf();
  // file: Leaf.php
  <?php
  namespace Tree\Node;
  class /*def leaf*/Leaf {}
  // file: main.php
  <?php
  use Tree\Node;
  new Node\/*calls leaf*/Leaf();`));

test("what instanceof tells ends with its branch", () =>
  checkBindings(`
  // file: main.php
  <?php
  class Pet { function /*def pet*/feed() {} }
  class Cat extends Pet { function /*def cat*/feed() {} }
  $pet = new Pet();
  if ($pet instanceof Cat) $pet->/*calls cat*/feed();
  else $pet->/*calls pet*/feed();
  $pet->/*calls pet*/feed();`));
