// Django's and SQLAlchemy's models: the types that queries give, and what they read and write.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { dataIn } from "../support/data.js";
import { linksIn } from "../support/wiring.js";

const MODELS = `
  // file: fleet/__init__.py
  // file: fleet/models.py
  from django.conf import settings
  from django.db import models
  class BoatQuerySet(models.QuerySet):
      def /*def afloat*/afloat(self): return self.filter(sunk__isnull=True)
  class DockManager(models.Manager):
      def /*def largest*/largest(self): return self.order_by("-berths").first()
  class Stamped(models.Model):
      made = models.DateTimeField()
      class Meta:
          abstract = True
  class Dock(models.Model):
      berths = models.IntegerField(db_column="places")
      name = models.CharField()
      objects = DockManager()
      def /*def open*/open(self): ...
      class Meta:
          db_table = "docks"
  class Boat(Stamped):
      /*def dock*/dock = models.ForeignKey("Dock", models.CASCADE)
      owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="boats")
      visited = models.ManyToManyField(Dock, related_name="guests")
      name = models.CharField()
      /*def sunk*/sunk = models.DateField(null=True)
      objects = BoatQuerySet.as_manager()
      def /*def sail*/sail(self): ...
      class Meta:
          ordering = ["-made"]
  // file: crew/models.py
  from django.db import models
  class Sailor(models.Model):
      code = models.CharField(primary_key=True)
      boat = models.OneToOneField("fleet.Boat", models.CASCADE)
      def /*def rest*/rest(self): ...
      def sail(self): ...`;

test("Django's queries give their rows' types", () =>
  checkBindings(`${MODELS}
  // file: fleet/views.py
  from django.contrib.auth import get_user_model
  from django.db.models import QuerySet
  from django.shortcuts import get_object_or_404
  from django.views.generic import DetailView
  from crew.models import Sailor
  from .models import Boat, Dock
  def every() -> QuerySet: return Boat.objects.all()
  async def show(given: QuerySet[Boat]):
      Boat.objects.filter()./*calls afloat*/afloat().exclude()./*calls afloat*/afloat()[0]./*calls sail*/sail()
      dock = Dock.objects./*calls largest*/largest()
      dock./*calls open*/open()
      for boat in dock./*uses dock*/boat_set./*calls afloat*/afloat():
          boat.dock./*calls open*/open()
          boat.sailor./*calls rest*/rest()
          boat.visited.get()./*calls open*/open()
          boat./*uses dock*/dock_id, boat./*calls sunk*/get_sunk_display()
      list(dock.guests.all())[0]./*calls sail*/sail()
      get_object_or_404(Sailor, pk=1).boat./*calls sail*/sail()
      made, _ = Sailor.objects.get_or_create()
      made./*calls rest*/rest()
      (await given.afirst())./*calls sail*/sail()
      every().last()./*calls sail*/sail()
      get_user_model().objects.get().boats.first()./*calls sail*/sail()
      Boat.objects.values().first()./*calls external*/sail()
      Sailor.objects./*calls none*/afloat()
      made./*uses none*/boat_set
  class Page(DetailView):
      model = Boat
      def get(self): self.get_object()./*calls sail*/sail()
  // file: fleet/admin.py
  from django.contrib import admin
  from django.db.models import QuerySet
  from django.dispatch import receiver
  from .models import Boat
  Boats = QuerySet[Boat]
  def first(boats: Boats): boats.first()./*calls sail*/sail()
  @admin.register(Boat)
  class BoatAdmin(admin.ModelAdmin):
      def one(self, request): super().get_queryset(request).get()./*calls sail*/sail()
  @receiver(any_signal, sender=Boat)
  def saved(instance): instance./*calls sail*/sail()`));

test("Django's look-ups read and write fields", async () => {
  const { tables, reads, writes } = await dataIn(`${MODELS}
  // file: fleet/work.py
  from django.db.models import Count, F, Q, Value
  from crew.models import Sailor
  from .models import Boat, Dock
  def through(): Sailor.objects.filter(boat__dock__berths__gt=1, pk=2)
  def back(): Dock.objects.filter(boat__sunk=None).values("guests__made")
  def conditions():
      either = Q(name="made") | ~Q(sunk__lt=F("made"))
      return Boat.objects.exclude(either).annotate(n=Count("sailor__code"), v=Value("owner"))
  def apart(): return Q(berths=1) | Q(name="in two models")
  def unclear(): return Q(name="in two models")
  def change(): Dock.objects.update(berths=F("berths") + 1)
  def upsert(): Boat.objects.update_or_create(name="a", defaults={"sunk": None})
  def some(boat: Boat):
      boat.dock_id = 1
      boat.save(update_fields=["made"])
  def whole(): Dock(name="a").save()
  def drop(): Boat.objects.all().delete()
  def decoy(table: dict): table.update(berths=1)
  // file: fleet/admin.py
  from django import forms
  from django.contrib import admin
  from .models import Boat, Dock
  class DockForm(forms.ModelForm):
      class Meta:
          model = Dock
          fields = ["berths"]
  @admin.register(Boat)
  class BoatAdmin(admin.ModelAdmin):
      search_fields = ("^dock__name",)
      fieldsets = [("sunk", {"fields": ["name", ("made",)]})]
      readonly_fields = ["made"]`);
  assert.deepEqual(tables, {
    docks: "id name places",
    fleet_boat: "dock_id id made name owner_id sunk",
    crew_sailor: "boat_id code",
  });
  assert.deepEqual(reads, {
    "BoatQuerySet.afloat": "fleet_boat.sunk",
    "DockManager.largest": "docks.places",
    "Boat.Meta.ordering": "fleet_boat.made",
    through: "crew_sailor crew_sailor.boat_id crew_sailor.code docks docks.places fleet_boat fleet_boat.dock_id",
    back: "docks fleet_boat fleet_boat.made fleet_boat.sunk",
    conditions: "crew_sailor crew_sailor.code fleet_boat fleet_boat.made fleet_boat.name fleet_boat.sunk",
    apart: "docks.name? docks.places?",
    change: "docks.places",
    upsert: "fleet_boat fleet_boat.name",
    drop: "fleet_boat",
    "DockForm.Meta.fields": "docks.places",
    "BoatAdmin.search_fields": "docks docks.name fleet_boat.dock_id",
    "BoatAdmin.fieldsets": "fleet_boat.made fleet_boat.name",
    "BoatAdmin.readonly_fields": "fleet_boat.made",
  });
  assert.deepEqual(writes, {
    change: "docks docks.places",
    upsert: "fleet_boat.* fleet_boat.name fleet_boat.sunk",
    some: "fleet_boat fleet_boat.dock_id fleet_boat.made",
    whole: "docks.* docks.name",
    drop: "fleet_boat",
    "DockForm.Meta.fields": "docks.places",
    "BoatAdmin.fieldsets": "fleet_boat.name",
  });
});

const MAPPED = `
  // file: orchard.py
  import sqlalchemy as sa
  from sqlalchemy import orm
  class Base(orm.DeclarativeBase): ...
  class Keyed:
      id = sa.Column(sa.Integer, primary_key=True)
  grafts = sa.Table("grafts", Base.metadata, sa.Column("stock"))
  class Tree(Keyed, Base):
      __tablename__ = "trees"
      height: orm.Mapped[int] = orm.mapped_column("metres")
      apples = orm.relationship("Apple", backref="tree")
      def /*def prune*/prune(self): ...
  class Apple(Keyed, Base):
      __tablename__ = "apples"
      colour = sa.Column(sa.String)
      def /*def pick*/pick(self): ...
  // file: press.py
  from sqlmodel import Field, SQLModel
  class Named(SQLModel):
      name: str
  class Cider(Named, table=True):
      year: int = Field()
      def /*def pour*/pour(self): ...`;

test("SQLAlchemy's statements give their rows' types", () =>
  checkBindings(`${MAPPED}
  // file: work.py
  from sqlalchemy import select
  from orchard import Apple, Tree
  from press import Cider
  async def work(session):
      for tree in session.scalars(select(Tree).where().limit(1)):
          tree.apples[0].tree./*calls prune*/prune()
      (await session.execute(select(Apple))).scalars().first()./*calls pick*/pick()
      for tree, apple in session.execute(select(Tree, Apple)):
          apple./*calls pick*/pick()
      session.query(Tree).filter_by().one()./*calls prune*/prune()
      session.get(Apple, 1)./*calls pick*/pick()
      session.exec(select(Cider)).all()[0]./*calls pour*/pour()
      session.scalar(select(Tree.height))./*calls none*/prune()`));

test("SQLAlchemy's statements read and write columns", async () => {
  const { tables, reads, writes } = await dataIn(`${MAPPED}
  // file: work.py
  from sqlalchemy import select, update
  from orchard import Apple, Tree, grafts
  from press import Cider
  def find(session): session.scalars(select(Tree).where(Tree.height > 1, grafts.c.stock == Cider.name))
  def joined(session): session.query(Tree).join(Apple).filter_by(id=1)
  def change(session):
      session.execute(update(Tree).values(height=1))
      session.query(Apple).update({Apple.colour: "red"})
  def make(session): session.add(Cider(name="dry"))
  def decoy(seen, cider: Cider): seen.add(cider)
  def assign(cider: Cider): cider.year += 1`);
  assert.deepEqual(tables, { grafts: "stock", trees: "id metres", apples: "colour id", cider: "name year" });
  assert.deepEqual(reads, {
    find: "cider.name grafts.stock trees trees.metres",
    joined: "apples apples.id trees",
    change: "apples",
  });
  assert.deepEqual(writes, {
    change: "apples apples.colour trees trees.metres",
    make: "cider.* cider.name",
    assign: "cider.year",
  });
});

test("a model's signals, hooks and listed methods run for what saves or shows it", async () => {
  const { requests } = await linksIn(`${MODELS}
  // file: fleet/hooks.py
  from django.contrib import admin
  from django.db.models.signals import m2m_changed, post_delete, post_save
  from django.dispatch import Signal, receiver
  from .models import Boat, Dock
  moored = Signal()
  @receiver([post_save, post_delete], sender="fleet.Boat")
  def log(**named): ...
  def count(**named): ...
  m2m_changed.connect(count, sender=Boat.visited.through)
  @receiver(moored, sender=Dock)
  def greet(**named): ...
  def launch(): Boat.objects.create()
  def build(): Dock.objects.create()
  def quietly(): Boat.objects.update()
  def visit(boat: Boat): boat.visited.add(1)
  def moor(): moored.send_robust(sender=Dock)
  def drift(): moored.send(sender=Boat)
  def any_of(sender): moored.send(sender)
  class BoatAdmin(admin.ModelAdmin):
      list_display = ["sail", "flag"]
      def flag(self, boat): ...
  admin.site.register(Boat, BoatAdmin)`);
  assert.deepEqual(
    requests.filter((line) => /\[(triggers|runs)\]/.test(line)),
    [
      "BoatAdmin.list_display -> list_display flag = BoatAdmin.flag [runs]",
      "BoatAdmin.list_display -> list_display sail = Boat.sail [runs]",
      "any_of -> signal moored = greet [triggers] (inferred)",
      "launch -> signal post_save = log [triggers]",
      "moor -> signal moored = greet [triggers]",
      "visit -> signal m2m_changed = count [triggers]",
    ],
  );
});
