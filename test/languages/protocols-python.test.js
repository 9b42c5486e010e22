import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

test("operators run the left operand's method, its in-place one, or the right operand's reflected one", () =>
  checkBindings(`
    // file: a.py
    class Vec:
        def /*def add*/__add__(self, other) -> "Vec": ...
        def /*def radd*/__radd__(self, other): ...
        def /*def isub*/__isub__(self, other): ...
        def __sub__(self, other): ...
        def /*def neg*/__neg__(self): ...
        def /*def eq*/__eq__(self, other): ...
        def /*def gt*/__gt__(self, other): ...
        def /*def mul*/__mul__(self, other): ...
        /*def rmul*/__rmul__ = __mul__
    class Other:
        def __add__(self, other): ...
    def f(a: Vec, b: Vec, unknown, n: int):
        a /*implicit add exact*/+ b /*implicit add*/+ b
        1 /*implicit radd inferred*/+ a
        unknown /*implicit absent*/+ a
        n /*implicit absent*/+ n
        2 /*implicit rmul,mul*/* a
        /*implicit neg*/-a
        a /*implicit eq*/!= b
        unknown /*implicit eq*/== b
        0 /*implicit gt*/< a /*implicit gt*/> b
        a /*implicit absent*/is b
        b /*implicit isub*/-= a
        a /*implicit add*/+= b
  `));

test("subscripts, membership, loops and unpacking", () =>
  checkBindings(`
    // file: a.py
    class Steps:
        def /*def next*/__next__(self): ...
    class Bag:
        def /*def get*/__getitem__(self, key): ...
        def /*def set*/__setitem__(self, key, value): ...
        def /*def del*/__delitem__(self, key): ...
        def /*def has*/__contains__(self, key): ...
        def /*def iter*/__iter__(self): return Steps()
        def /*def generic*/__class_getitem__(cls, key): ...
    class Old:
        def /*def old*/__getitem__(self, key): ...
    def f(bag: Bag, old: Old, plain: list[Bag]):
        bag/*implicit get*/[1:2]
        bag/*implicit set*/[0], x = 1, 2
        bag/*implicit get,set*/[0] += 1
        del bag/*implicit del*/[0]
        1 /*implicit has*/not in bag
        1 /*implicit old*/in old
        for x in /*implicit iter,next*/bag: pass
        [x for x in /*implicit old*/old]
        a, b = /*implicit iter,next*/bag
        print(*/*implicit iter,next*/bag)
        for x in /*implicit absent*/plain: x/*implicit get inferred*/[0]
        sorted(/*implicit iter,next*/bag)
  `));

test("with, await, truth and the standard functions", () =>
  checkBindings(`
    // file: a.py
    class Job:
        def /*def enter*/__enter__(self): ...
        def /*def exit*/__exit__(self, *error): ...
        async def /*def aenter*/__aenter__(self): ...
        async def /*def aexit*/__aexit__(self, *error): ...
        def /*def await*/__await__(self): ...
        def /*def len*/__len__(self): ...
        def /*def repr*/__repr__(self): ...
        def /*def hash*/__hash__(self): ...
    class Named(Job):
        def /*def str*/__str__(self): ...
    class Failure(Exception):
        def __repr__(self): ...
        def /*def leave*/__exit__(self, *error): ...
    async def f(job: Job, named: Named, failure: Failure):
        with /*implicit leave*/failure: pass
        with /*implicit enter,exit*/job, /*implicit enter,exit*/Job() as other: pass
        async with /*implicit aenter,aexit*/job: pass
        /*implicit await*/await job
        if /*implicit len*/job and not /*implicit len*/named: pass
        x = /*implicit len*/job or /*implicit absent*/named
        len(/*implicit len*/job), str(/*implicit repr*/job), str(/*implicit str*/named)
        len(/*implicit absent*/Job), str(/*implicit absent*/failure)
        y = f"{/*implicit str*/named} {/*implicit repr*/named!r}"
        z = "%s %r" % (/*implicit str*/named, /*implicit repr*/named)
    def g(job: Job, hash):
        hash(/*implicit absent*/job)
  `));

test("calling an object, making one, and deriving a class", () =>
  checkBindings(`
    // file: a.py
    class Base:
        def /*def new*/__new__(cls): ...
        def /*def post*/__post_init__(self): ...
        def /*def call*/__call__(self): ...
        def /*def sub*/__init_subclass__(cls): ...
    class /*implicit sub*/Child(Base): pass
    def f(base: Base):
        /*implicit call*/base()
        /*implicit new,post*/Child()/*implicit call*/()
    hook = Base()
    @/*implicit call*/hook
    def g(): pass
  `));

test("each use of a property leads to its own accessor", () =>
  checkBindings(`
    // file: a.py
    class Box:
        @property
        def /*def get*/size(self): ...
        @size.setter
        def /*def set*/size(self, value): ...
        @size.deleter
        def /*def del*/size(self): ...
    class Crate(Box):
        def fill(self):
            self./*uses set*/size = 1
    def f(box: Box):
        box./*uses get*/size
        box./*uses set*/size = 1
        box./*uses get,set*/size += 1
        del box./*uses del*/size
  `));

test("descriptors, and members that a class lacks", () =>
  checkBindings(`
    // file: a.py
    class Column:
        def /*def get*/__get__(self, instance, owner): ...
        def /*def set*/__set__(self, instance, value): ...
    class Row:
        price = Column()
        def __init__(self): self.own = Column()
        def /*def missing*/__getattr__(self, name): ...
    def f(row: Row):
        row./*implicit get*/price
        row./*implicit set*/price = 1
        row./*implicit absent*/own
        row./*implicit missing*/anything()
        row./*implicit absent*/__doc__
  `));

test("a keyword of a data class or model is its field", () =>
  checkBindings(`
    // file: a.py
    from dataclasses import dataclass, replace
    from typing import NamedTuple, TypedDict
    from pydantic import BaseModel
    @dataclass
    class Point:
        /*def x*/x: int
    @dataclass
    class Pixel(Point): pass
    class Pair(NamedTuple):
        /*def left*/left: int
    class Options(TypedDict):
        /*def depth*/depth: int
    class User(BaseModel):
        /*def name*/name: str
    class Plain:
        size: int
        def __init__(self, size): ...
    def f(point: Point, pair: Pair):
        Pixel(/*uses x*/x=1), Pair(/*uses left*/left=1), Options(/*uses depth*/depth=1), User(/*uses name*/name="")
        replace(point, /*uses x*/x=2), pair._replace(/*uses left*/left=2)
        Plain(/*uses absent*/size=1)
  `));

test("a field that holds a descriptor has the type that `__get__` gives", () =>
  checkBindings(`
    // file: a.py
    from typing import Generic, Self, TypeVar, overload
    T = TypeVar("T")
    class User:
        def /*def save*/save(self): ...
    class Link(Generic[T]):
        @overload
        def __get__(self, instance: None, owner) -> Self: ...
        @overload
        def __get__(self, instance: object, owner) -> T: ...
        def __get__(self, instance, owner): ...
        def /*def own*/save(self): ...
    class Current:
        def __get__(self, instance, owner):
            return self if instance is None else User()
    class Order:
        seller: Link[User]
        clerk = Current()
    def f(order: Order):
        order.seller./*calls save*/save()
        order.clerk./*calls save*/save()
        Order.seller./*calls own*/save()
  `));
