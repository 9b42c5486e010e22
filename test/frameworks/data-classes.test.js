// JPA with Spring Data, and Entity Framework.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { dataIn } from "../support/data.js";

test("JPA's entities take their columns from names and annotations, and repositories query by name and by JPQL", async () => {
  const { tables, reads, writes } = await dataIn(`
  // file: sea/Entities.java
  package sea;
  import jakarta.persistence.*;
  @MappedSuperclass class Row { @Id Long id; }
  @Embeddable class Place { String zipCode; }
  @Entity @Table(name = "ports") class Port extends Row { @Column(name = "town") String city; @Embedded Place place; @OneToMany java.util.List<Boat> boats; }
  @Entity class Boat extends Row {
    static int count; @Transient String cached; private transient int visits; String hullName; @ManyToOne Port port;
    void rename(String name) { hullName = cached = name; }
  }
  @Entity class Yacht extends Boat { int cabins; }
  // file: sea/Boats.java
  package sea;
  import org.springframework.data.jpa.repository.*;
  interface Boats extends JpaRepository<Boat, Long> {
    Boat findFirstByHullNameLikeAndPortPlaceZipCodeOrderByIdDesc(String name, String zip);
    void deleteByPort_City(String city);
    @Query("select p from Port p join p.boats b where b.hullName = :name") Port findByNothing(String name);
    @Modifying @Query("update Boat b set b.hullName = ?1") void renameAll(String name);
    @Query(value = "select town from ports", nativeQuery = true) String towns();
  }
  class Harbour {
    Boats boats; jakarta.persistence.EntityManager manager; java.util.List<Boat> decoys;
    void add(Boat boat) { boats.save(boat); }
    void close(Port port) { manager.remove(port); }
    void decoy(Boat boat) { decoys.remove(boat); }
  }`);
  assert.deepEqual(tables, { ports: "id town zip_code", boat: "cabins hull_name id port_id" });
  assert.deepEqual(writes, {
    "Boat.rename(String)": "boat.hull_name",
    "Boats.deleteByPort_City(String)": "boat",
    "Boats.renameAll(String)": "boat boat.hull_name",
    "Harbour.add(Boat)": "boat.*",
    "Harbour.close(Port)": "ports",
  });
  assert.deepEqual(reads, {
    "Boats.findFirstByHullNameLikeAndPortPlaceZipCodeOrderByIdDesc(String,String)":
      "boat boat.hull_name boat.id boat.port_id ports ports.zip_code",
    "Boats.deleteByPort_City(String)": "boat.port_id ports ports.town",
    "Boats.findByNothing(String)": "boat boat.hull_name ports",
    "Boats.towns()": "ports ports.town",
  });
});

test("Entity Framework's model comes from sets, attributes, fluent calls and migrations", async () => {
  const { tables, maps, reads, writes } = await dataIn(`
  // file: Entities.cs
  using System.ComponentModel.DataAnnotations.Schema;
  public class Row { public int Id { get; set; } }
  public class Port : Row { [Column("town")] public string City { get; set; } public Place Place { get; set; } }
  public class Place { public string Zip { get; set; } }
  public class Boat : Row {
    public string Name { get; private set; } public int Visits { get; set; } public Port Port { get; set; }
    public string Label => Name; [NotMapped] public int Cached { get; set; } public int Scratch { get; set; }
    public void Rename(string name) { Name = name; }
  }
  // file: Sea.cs
  using System.Linq;
  using Microsoft.EntityFrameworkCore;
  public class Sea : DbContext {
    public DbSet<Boat> Boats { get; set; }
    public DbSet<Port> Ports => Set<Port>();
    void Build(ModelBuilder builder) {
      builder.Entity<Boat>(boat => { boat.ToTable("Fleet"); boat.Property(b => b.Name).IsRequired().HasColumnName("Title"); boat.Ignore(b => b.Scratch); });
      builder.Entity<Port>().OwnsOne(p => p.Place);
    }
    object List(Boat other) => Boats.Where(b => b.Port.City == other.Name).ToList();
    void Add() { Boats.Add(new Boat { Visits = 1 }); }
    void Visit() { Boats.Where(b => b.Id > 1).ExecuteUpdate(s => s.SetProperty(b => b.Visits, b => b.Id)); }
    object Decoy(Boat[] boats) => boats.Where(b => b.Visits > 1);
  }
  // file: Migrations/1_Start.cs
  using Microsoft.EntityFrameworkCore.Migrations;
  class Start : Migration {
    void Up(MigrationBuilder builder) {
      builder.CreateTable(name: "Log", columns: table => new { Id = table.Column<int>().Annotation("a", "b"), Old = table.Column<int>(name: "Was") });
      builder.RenameColumn(name: "Was", table: "Log", newName: "Text");
    }
    void Down(MigrationBuilder builder) { builder.DropTable(name: "Log"); }
  }`);
  assert.deepEqual(tables, { Fleet: "Id Title Visits", Ports: "Id Place_Zip town", Log: "Id Text" });
  assert.equal(maps["Row.Id"], "Fleet.Id Ports.Id");
  assert.deepEqual(writes, {
    "Boat.Rename(string)": "Fleet.Title",
    "Sea.Add()": "Fleet.* Fleet.Visits",
    "Sea.Visit()": "Fleet Fleet.Visits",
  });
  assert.deepEqual(reads, { "Sea.List(Boat)": "Fleet Ports Ports.town", "Sea.Visit()": "Fleet.Id" });
});

test("repositories and entity managers give their entities' types, with no package installed", () =>
  checkBindings(`
  // file: Boats.java
  import org.springframework.data.domain.Pageable;
  import org.springframework.data.jpa.repository.JpaRepository;
  class Boat { void /*def sail*/sail() {} }
  class Decoy { void sail() {} }
  interface Boats extends JpaRepository<Boat, Long> {}
  class Harbour {
    void all(Boats boats, Pageable page, javax.persistence.EntityManager manager) {
      boats.findById(1L).get()./*calls sail*/sail();
      boats.findAll(page).getContent().get(0)./*calls sail*/sail();
      manager.createQuery("from Boat", Boat.class).setMaxResults(1).getSingleResult()./*calls sail*/sail();
    }
  }`));
