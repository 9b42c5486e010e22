import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

/** Every case has a Cat whose `feed` is wanted, and a Dog whose `feed` is not. */
const withPets = (code) =>
  checkBindings(`
    // file: src/lib.rs
    #[derive(Clone)] pub struct /*def Cat*/Cat;
    impl Cat { fn /*def cat*/feed(&self) {} }
    pub struct Dog;
    impl Dog { fn feed(&self) {} }
    ${code}
  `);

test("a trait's method binds to the impl where the type is known, and otherwise to the trait", () =>
  withPets(`
    trait /*def Pet*/Pet { fn /*def trait*/name(&self); fn /*def default*/greet(&self) { self./*calls trait*/name() } fn /*def make*/make() -> Self; }
    impl /*implements Pet*/Pet for /*type Cat*/Cat { fn /*def impl*//*overrides trait*/name(&self) {} fn /*def made*/make() -> Self { Cat } }
    impl Pet for Dog { fn name(&self) {} fn greet(&self) {} }
    trait Tame: /*extends Pet*/Pet {}
    fn run<T>(cat: &Cat, any: T, boxed: Box<dyn Tame + Send>, some: impl Pet) where T: Tame {
        cat./*calls impl*/name(); cat./*calls default*/greet(); any./*calls trait*/name(); boxed./*calls trait*/name(); some./*calls default*/greet();
        Pet::/*calls impl*/name(cat); <Cat as Pet>::/*calls impl*/name(cat); T::/*calls make*/make();
        let _: Cat = Pet::/*calls made*/make();
    }`));

test("inherent methods come first, and a trait counts only where it is in scope", () =>
  withPets(`
    mod loud { pub trait Loud { fn /*def loud*/speak(&self) {} fn feed(&self) {} } impl Loud for crate::Cat {} }
    mod soft { pub trait Soft { fn /*def soft*/speak(&self) {} } impl Soft for crate::Cat {} }
    mod a { use crate::{loud::Loud, Cat}; fn run() { Cat./*calls loud*/speak(); Cat./*calls cat*/feed(); } }
    mod b { use crate::{soft::Soft as _, Cat}; fn run() { Cat./*calls soft*/speak(); } }`));

test("a blanket impl applies to the types that meet its bounds", () =>
  withPets(`
    trait Purr {} trait Bark {}
    impl Purr for Cat {}
    trait BarkExt { fn twice(&self) {} } impl<T: Bark> BarkExt for T {}
    trait PurrExt { fn /*def twice*/twice(&self) {} } impl<T> PurrExt for T where T: Purr + ?Sized {}
    fn run(any: impl Purr) { Cat./*calls twice*/twice(); any./*calls twice*/twice(); Dog./*calls none*/twice(); }`));

test("impls are told apart by type arguments and by the arguments of the call", () =>
  withPets(`
    struct Cage<T>(T);
    impl Cage<Dog> { fn open(&self) {} }
    impl Cage<Cat> { fn /*def open*/open(&self) {} }
    struct Name;
    impl From<Dog> for Name { fn from(_: Dog) -> Self { Name } }
    impl From<Cat> for Name { fn /*def from*/from(_: Cat) -> Self { Name } }
    fn run() { Cage(Cat)./*calls open*/open(); Name::/*calls from*/from(Cat); Name::/*calls name_only*/from(unknown()); }`));

test("methods and fields are found through Deref, and a field is not the method of its name", () =>
  withPets(`
    use std::{cell::RefCell, ops::Deref, pin::Pin, sync::{Arc, Mutex}};
    struct Home { /*def field*/pet: Cat, hook: fn() -> Cat }
    impl Home { fn /*def method*/pet(&self) -> Dog { Dog } fn /*def poll*/poll(self: Pin<&mut Self>) { self.pet./*calls cat*/feed() } }
    impl Clone for Home { fn /*def clone*/clone(&self) -> Self { todo!() } }
    impl Deref for Home { type Target = Cat; fn deref(&self) -> &Cat { &self./*uses field*/pet } }
    fn run(home: Home, shared: Arc<Mutex<Home>>, cell: RefCell<Box<Cat>>) {
        home./*calls cat*/feed(); home./*calls method*/pet(); (home.hook)()./*calls cat*/feed(); Pin::new(&mut home)./*calls poll*/poll();
        shared.lock().unwrap()./*calls clone*/clone(); Arc::new(home)./*calls external*/clone().pet./*calls cat*/feed(); cell.borrow()./*calls cat*/feed();
    }`));

test("types pass through ?, await, patterns and loops", () =>
  withPets(`
    use std::collections::HashMap;
    type Outcome<T> = Result<T, Dog>;
    enum Guest<T> { One(Dog, T), Two { pet: T } }
    async fn fetch() -> Outcome<Option<Cat>> { todo!() }
    async fn run(guest: Guest<Cat>, all: &HashMap<u8, Vec<Cat>>) -> Outcome<()> {
        let Some(cat) = fetch().await? else { return Ok(()) };
        cat./*calls cat*/feed();
        match guest { Guest::One(_, pet) => pet./*calls cat*/feed(), Guest::Two { pet } => pet./*calls cat*/feed() }
        for (_, cats) in all { if let [first, ..] = &cats[1..] { first./*calls cat*/feed(); } }
        (loop { break async { Cat } }).await./*calls cat*/feed();
    }`));

test("closures get their parameters from Fn bounds, and give their results", () =>
  withPets(`
    fn visit<F, R>(f: F) -> R where F: FnOnce(&Cat) -> R { f(&Cat) }
    fn /*def adopt*/adopt(_: &Dog) -> Cat { Cat }
    fn run(dogs: Vec<Dog>, make: Box<dyn Fn() -> Cat>) {
        visit(|pet| pet.clone())./*calls cat*/feed();
        dogs.iter().map(/*uses adopt*/adopt).enumerate().for_each(|(_, pet)| pet./*calls cat*/feed());
        dogs.iter().filter_map(|_| Some(Cat)).collect::<Vec<_>>()[0]./*calls cat*/feed();
        make()./*calls cat*/feed();
    }`));

test("associated types are worked out for concrete types and known by their bounds for others", () =>
  withPets(`
    trait Named { fn /*def name*/name(&self); }
    trait Shelter { type Pet: Named; fn take(&self) -> Self::Pet; fn first(&self) -> Option<Self::Pet> { None } }
    impl Shelter for Dog { type Pet = Cat; fn take(&self) -> Self::Pet { Cat } }
    fn pick<S: Shelter>(shelter: S) -> S::Pet { shelter.take()./*calls name*/name(); shelter.take() }
    fn run<I: Iterator>(mut cats: impl Iterator<Item = Cat>, any: I) where I::Item: Named {
        pick(Dog)./*calls cat*/feed(); Dog.first().unwrap()./*calls cat*/feed(); cats.next().unwrap()./*calls cat*/feed();
        for one in any { one./*calls name*/name(); }
    }`));

test("later uses tell what an empty collection or option holds", () =>
  withPets(`
    use std::collections::HashMap;
    fn run() {
        let mut cats = Vec::new(); let mut named = HashMap::new(); let mut last = None;
        cats.push(Cat); named.insert(1, Cat); last = Some(Cat);
        cats[0]./*calls cat*/feed(); named[&1]./*calls cat*/feed(); last.unwrap()./*calls cat*/feed();
    }`));

test("a library's type has the workspace's traits, unless the impl only forwards to its own method", () =>
  withPets(`
    use std::process::Child;
    trait Stop { fn kill(&mut self); fn halt(&mut self); }
    impl Stop for Child { fn kill(&mut self) { self./*calls external*/kill() } fn /*def halt*/halt(&mut self) {} }
    fn run(mut child: Child, other: other::Thing) { child./*calls halt*/halt(); child./*calls external*/kill(); other./*calls external*/feed(); }`));

test("pin projections keep their fields' types", () =>
  withPets(`
    pin_project! { struct Walk<T> { #[pin] pet: T } }
    fn run(walk: std::pin::Pin<&mut Walk<Cat>>) { walk.project().pet.get_mut()./*calls cat*/feed(); }`));

test("a path leaves type arguments to inference, whatever their defaults", () =>
  withPets(`
    use std::sync::Arc;
    struct Cage<T = Dog>(T);
    impl Cage<Cat> { fn /*def new*/new() -> Self { Cage(Cat) } }
    struct Name;
    impl From<u8> for Name { fn from(_: u8) -> Self { Name } }
    impl From<f64> for Name { fn /*def from*/from(_: f64) -> Self { Name } }
    fn run(shared: Arc<Cat>) -> Name {
        Cage::/*calls new*/new().0./*calls cat*/feed();
        Arc::clone(&shared)./*calls cat*/feed(); Arc::try_unwrap(shared).unwrap()./*calls cat*/feed();
        From::/*calls from*/from(1.5)
    }`));

test("the receiver's reference and the number of arguments choose between namesakes", () =>
  withPets(`
    impl IntoIterator for Cat { fn /*def owned*/into_iter(self) {} }
    impl IntoIterator for &Cat { fn /*def borrowed*/into_iter(self) {} }
    trait Treat { fn feed(&self, grams: u8); }
    impl Treat for Cat { fn /*def treat*/feed(&self, grams: u8) {} }
    fn run(owned: Cat, borrowed: &Cat) { owned./*calls owned*/into_iter(); borrowed./*calls borrowed*/into_iter(); borrowed./*calls treat*/feed(3); }`));
