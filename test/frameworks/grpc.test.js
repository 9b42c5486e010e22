import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { outlineOf } from "../support/sources.js";
import { linksIn } from "../support/wiring.js";

const PROTO = `
// file: protos/shop.proto
syntax = "proto3";
package shop.v1;
service Carts {
  rpc AddItem(Item) returns (Item) { option (http) = { post: "/add" }; }
  rpc Get(Item) returns (stream Item);
}
service Orders { rpc Get(Item) returns (Item); }
message Item { string name = 1; }
`;

/** Each link as its source and its method. */
async function linked(code) {
  const { requests, handlers } = await linksIn(PROTO + code);
  const short = (line) => line.replace("grpc shop.v1.", "").replace(/ = .*/, "");
  return { clients: requests.filter((line) => !line.includes("[overrides]")).map(short), servers: handlers.map(short) };
}

test("services, messages and their members are symbols", async () => {
  const symbols = await outlineOf(
    "a.proto",
    `package a;
    // What is sold.
    message Item {
      option (x) = { a: { b: 1 } };
      reserved 2, 3;
      map<string, Item> parts = 1 [(rules) = { min: 1 }];
      oneof price { int32 cents = 4; }
      enum Size { option allow_alias = true; SMALL = 0; }
      optional string message = 5;
    }
    service Carts { rpc Add(Item) returns (Item) {} }`,
  );
  assert.deepEqual(
    symbols.map(({ kind, localId }) => `${kind} ${localId}`),
    ["struct Item", "field Item.parts", "field Item.cents", "enum Item.Size", "enum_member Item.Size.SMALL"].concat(
      "field Item.message",
      "interface Carts",
      "method Carts.Add",
    ),
  );
  assert.equal(symbols[0].doc, "What is sold.");
});

test("a message is found through packages and nesting", () =>
  checkBindings(`
  // file: money.proto
  package shop.common;
  message /*def money*/Money { message /*def unit*/Unit {} }
  // file: other.proto
  package other;
  message Money {}
  // file: cart.proto
  package shop.carts;
  import "money.proto";
  message Cart { common./*type money*/Money total = 1; repeated .shop.common.Money./*type unit*/Unit units = 2; }`));

test("Go, with no generated code", async () =>
  assert.deepEqual(
    await linked(`
    // file: go.mod
    module example.com/shop
    // file: app/types.go
    package app
    import pb "example.com/shop/gen"
    type carts struct{ pb.UnimplementedCartsServer }
    type orders struct{}
    type cache struct{}
    type front struct{ orders pb.OrdersClient }
    func start(s any) { pb.RegisterOrdersServer(s, &orders{}) }
    // file: app/methods.go
    package app
    import shop "example.com/shop/gen"
    func (c *carts) Get() {}
    func (o *orders) Get() {}
    func (c *cache) Get() {}
    func (f *front) show() { f.orders.Get(nil) }
    func add(conn any) { shop.NewCartsClient(conn).AddItem(nil) }
    func decoy(c *cache, conn any) { c.Get(); reply, _ := shop.NewCartsClient(conn).Other(); reply.Get() }`),
    {
      clients: ["add -> Carts/AddItem", "front.show -> Orders/Get"],
      servers: ["Carts/Get -> carts.Get", "Orders/Get -> orders.Get"],
    },
  ));

test("Go, with generated code", async () =>
  assert.deepEqual(
    await linked(`
    // file: go.mod
    module example.com/shop
    // file: gen/shop_grpc.pb.go
    package gen
    type CartsClient interface{ Get() }
    type cartsClient struct{}
    func (c *cartsClient) Get() {}
    func NewCartsClient() CartsClient { return &cartsClient{} }
    type UnimplementedCartsServer struct{}
    func (UnimplementedCartsServer) Get() {}
    // file: app/app.go
    package app
    import "example.com/shop/gen"
    type carts struct{ gen.UnimplementedCartsServer }
    func (c *carts) Get() {}
    type OrdersClient struct{}
    func (o OrdersClient) Get() {}
    func made() { client := gen.NewCartsClient(); client.Get() }
    func given(client gen.CartsClient) { client.Get() }
    func decoy(own OrdersClient) { own.Get() }`),
    { clients: ["given -> Carts/Get", "made -> Carts/Get"], servers: ["Carts/Get -> carts.Get"] },
  ));

test("Python", async () =>
  assert.deepEqual(
    await linked(`
// file: app.py
from .gen import shop_pb2_grpc as rpc
class Carts(rpc.CartsServicer):
    def AddItem(self, request, context): pass
class Front:
    def __init__(self, channel):
        self.stub = rpc.OrdersStub(channel)
    def show(self):
        return self.stub.Get.future(None)
def decoy(cache): cache.Get()`),
    { clients: ["Front.show -> Orders/Get"], servers: ["Carts/AddItem -> Carts.AddItem"] },
  ));

test("Java, Kotlin and C#", async () =>
  assert.deepEqual(
    await linked(`
    // file: Front.java
    import shop.v1.CartsGrpc;
    class Front {
      private CartsGrpc.CartsBlockingStub stub;
      void add() { stub.withDeadlineAfter(1, null).addItem(null).get(); }
      static class Carts extends CartsGrpc.CartsImplBase { public void addItem() {} }
    }
    // file: Orders.kt
    import shop.v1.OrdersGrpcKt.OrdersCoroutineStub
    class KotlinOrders : shop.v1.OrdersGrpcKt.OrdersCoroutineImplBase() { override suspend fun get() {} }
    suspend fun order() { OrdersCoroutineStub(null).get() }
    // file: Sharp.cs
    using Shop.V1;
    class Sharp : Carts.CartsBase {
      public override void Get() {}
      void Show() { var client = new Orders.OrdersClient(null); client.GetAsync(null); }
    }`),
    {
      clients: ["Front.add() -> Carts/AddItem", "Sharp.Show() -> Orders/Get", "order() -> Orders/Get"],
      servers: ["Carts/AddItem -> Front.Carts.addItem()", "Carts/Get -> Sharp.Get()", "Orders/Get -> KotlinOrders.get()"],
    },
  ));

test("scripts: a loader, generated names, Connect and NestJS", async () =>
  assert.deepEqual(
    await linked(`
    // file: app.ts
    import * as grpc from "@grpc/grpc-js";
    import { createClient } from "@connectrpc/connect";
    import { GrpcMethod } from "@nestjs/microservices";
    import { Orders, OrdersClient } from "./gen/shop";
    const shop = grpc.loadPackageDefinition(definition).shop.v1;
    function add() {}
    new grpc.Server().addService(shop.Carts.service, { addItem: add });
    function loaded() { new shop.Carts("host").get({}); }
    function generated() { new OrdersClient("host").get({}); }
    function connected() { createClient(Orders, transport).get({}); }
    function nested(client) { client.getService("Carts").addItem({}); }
    function decoy() { new Map().get(1); }
    class Nest { @GrpcMethod("Orders", "Get") find() {} }`),
    {
      clients: ["connected -> Orders/Get", "generated -> Orders/Get", "loaded -> Carts/Get", "nested -> Carts/AddItem"],
      servers: ["Carts/AddItem -> add", "Orders/Get -> Nest.find"],
    },
  ));

test("Rust", async () =>
  assert.deepEqual(
    await linked(`
    // file: src/main.rs
    pub mod shop { tonic::include_proto!("shop.v1"); }
    use shop::carts_server::Carts;
    use shop::orders_client::OrdersClient;
    struct Server;
    impl Carts for Server { async fn add_item(&self) {} }
    impl Server { fn get(&self) {} }
    async fn show() { let mut client = OrdersClient::connect("host").await?; client.get(()).await; }
    async fn given(client: &mut OrdersClient<Channel>) { client.clone().get(()).await; }`),
    { clients: ["given -> Orders/Get", "show -> Orders/Get"], servers: ["Carts/AddItem -> Server.add_item"] },
  ));

test("an import tells versions apart, and a test's stand-in serves nobody else", async () =>
  assert.deepEqual(
    await linked(`
// file: protos/next.proto
package shop.v2;
service Orders { rpc Get(Item) returns (Item); }
// file: app.py
from shop.v1 import shop_pb2_grpc
from shop.v2 import next_pb2_grpc
def new(): next_pb2_grpc.OrdersStub().Get()
class Real(shop_pb2_grpc.OrdersServicer):
    def Get(self): pass
// file: tests/test_app.py
from shop.v1 import shop_pb2_grpc
class Fake(shop_pb2_grpc.OrdersServicer):
    def Get(self): pass`),
    { clients: ["new -> grpc shop.v2.Orders/Get"], servers: ["Orders/Get -> Real.Get"] },
  ));
