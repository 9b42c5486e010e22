import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

const controller = (path, name, actions, body = "") => `
  // file: app/controllers/${path}_controller.rb
  ${name.replace(/(\w+)::/, "module $1; ").replace(/\w+$/, "class $&")}Controller < ApplicationController
    ${body}
    ${actions
      .split(" ")
      .map((action) => `def ${action}; end`)
      .join("; ")}
  end${name.includes("::") ? "; end" : ""}`;
const draw = (routes) => `
  // file: config/routes.rb
  Rails.application.routes.draw do
    ${routes}
  end`;
const pathsIn = async (source) => (await linksIn(source)).routes.map((route) => route.replace(/ -> none$/, ""));

test("Rails: resources nest, and shallow members leave their parents out", async () => {
  const routes = await pathsIn(
    draw(`
    namespace :shop do
      resources :categories, only: :show, param: :slug do
        resources :items, only: %i[index edit], shallow: true do
          post :like, on: :member
          get "photo"
        end
        collection { get :search }
      end
    end
    resource :profile, except: %i[new edit update destroy] do
      get :export
    end
    resources :people, only: :new, path: "folk", path_names: { new: "join" } do
      new { post :preview }
    end`),
  );
  assert.deepEqual(routes, [
    "GET /folk/join",
    "GET /profile",
    "GET /profile/export",
    "GET /shop/categories/:category_slug/items",
    "GET /shop/categories/:slug",
    "GET /shop/categories/search",
    "GET /shop/items/:id/edit",
    "GET /shop/items/:item_id/photo",
    "POST /folk/join/preview",
    "POST /profile",
    "POST /shop/items/:id/like",
  ]);
});

test("Rails: scopes, concerns, loops and drawn files lead to the right controller", async () => {
  const { routes } = await linksIn(`${draw(`
    root "pages#home"
    concern :notable do
      resources :notes, only: :index
    end
    scope "v1", module: :api do
      resources :boats, only: [], concerns: :notable
    end
    %w[terms help].each { |page| get page, to: "pages##{page}" }
    match "pages/home", via: %i[get post]
    controller(:pages) { get "faq" => :help }
    get "old", to: redirect("/terms")
    get ENV["SECRET"] + "/up", to: "pages#home"
    authenticate(:user) { namespace(:api) { draw :extra } }
    mount Sidekiq::Web => "/jobs"
    mount Blog::Engine, at: "/blog"`)}
    // file: config/routes/extra.rb
    get "notes", to: "notes#index"
    // file: blog/lib/blog/engine.rb
    module Blog
      class Engine < ::Rails::Engine
        isolate_namespace Blog
      end
    end
    // file: blog/config/routes.rb
    Blog::Engine.routes.draw { resources :notes, only: :index }
    ${controller("pages", "Pages", "home terms help")}
    ${controller("notes", "Notes", "index")}
    ${controller("blog/notes", "Blog::Notes", "index")}
    ${controller("api/notes", "API::Notes", "index")}`);
  assert.deepEqual(routes, [
    "GET / -> PagesController.home",
    "GET /api/notes -> API.NotesController.index",
    "GET /blog/notes -> Blog.NotesController.index",
    "GET /faq -> PagesController.help",
    "GET /help -> PagesController.help",
    "GET /old -> none",
    "GET /pages/home -> PagesController.home",
    "GET /terms -> PagesController.terms",
    "GET /v1/boats/:boat_id/notes -> API.NotesController.index",
    "GET /{?}/up -> PagesController.home",
    "POST /pages/home -> PagesController.home",
  ]);
});

test("Rails: callbacks are inherited, limited and skipped", async () => {
  const { routes, requests } = await linksIn(`${draw("resources :boats, only: %i[index show]")}
    // file: app/controllers/concerns/locale.rb
    module Locale
      included { around_action :translate }
      def translate; end
    end
    // file: app/controllers/application_controller.rb
    class ApplicationController < ActionController::Base
      include Locale
      before_action :sign_in
      private
      def sign_in; end
      def audit; end
    end
    ${controller(
      "boats",
      "Boats",
      "index show",
      `skip_before_action :sign_in, only: :index
      before_action(except: [:index]) { audit }`,
    )}`);
  assert.deepEqual(routes, [
    "GET /boats -> BoatsController.index [Locale.translate]",
    "GET /boats/:id -> BoatsController.show [Locale.translate, ApplicationController.sign_in, ApplicationController.audit]",
  ]);
  assert.deepEqual(
    requests.filter((link) => link.includes("index")),
    ["BoatsController.index -> rails callback = Locale.translate [runs]"],
  );
});

test("Rails: tests, helpers and templates reach their routes", async () => {
  const { requests } = await linksIn(`${draw(`
    get ":year", to: "years#show", constraints: { year: /\\d+/ }
    resources :boats, except: :update do
      get :search, on: :collection
    end`)}
    // file: app/models/boat.rb
    class Boat
      def picture(owner) = owner.boat_url
    end
    // file: app/controllers/boats_controller.rb
    class BoatsController < ActionController::Base
      def create = redirect_to(edit_boat_path(1))
    end
    // file: spec/boats_spec.rb
    RSpec.describe "a" do
      let(:address) { "/boats/search" }
      it("let") { get address }
      it("format") { get "/boats.json" }
      it("name") { delete boat_path(1) }
      it("page") { visit "/2024" }
      it("other") { cache.get "/boats" }
    end
    RSpec.describe BoatsController do
      it("action") { get :new }
    end
    // file: test/boats_test.rb
    class BoatsTest < ActionDispatch::IntegrationTest
      def test_make = post(boats_url)
    end
    // file: app/views/boats/show.html.erb
    <%# link_to "Old", search_boats_path %>
    <%= button_to "Sink, boat_path", boat_path(@boat, back: "50%"), method: :delete %>
    <%= form_with url: boats_path do |form| %><%= @boat.edit_boat_url %><% end %>
    <a href="<%= new_boat_path %>">New</a>`);
  assert.deepEqual(
    requests.filter((link) => link.includes(" -> http ")),
    [
      "BoatsController.action -> http GET /boats/new",
      "BoatsController.create -> http GET /boats/:id/edit",
      "BoatsTest.test_make -> http POST /boats",
      "a.format -> http GET /boats",
      "a.let -> http GET /boats/search",
      "a.name -> http DELETE /boats/:id",
      "a.page -> http GET /:year",
      "app/views/boats/show.html.erb -> http DELETE /boats/:id",
      "app/views/boats/show.html.erb -> http GET /boats/new",
      "app/views/boats/show.html.erb -> http POST /boats",
    ],
  );
});

test("Sinatra: classic and modular applications, with filters and Rack's maps", async () => {
  const { routes, requests } = await linksIn(`
    // file: classic.rb
    require "sinatra"
    get("/ping") { "pong" }
    // file: admin.rb
    class Guarded < Sinatra::Base
      before("/keys/*") { check }
      def check; end
    end
    class Admin < Guarded
      get("/") { "home" }
      namespace "/keys" do
        delete("/:id") { "gone" }
      end
    end
    class Store
      get("/decoy") { 1 }
    end
    // file: config.ru
    map("/admin") { run Admin }
    // file: test/admin_test.rb
    class AdminTest < Minitest::Test
      include Rack::Test::Methods
      def test_drop = delete("/admin/keys/1")
    end`);
  assert.deepEqual(routes, ["DELETE /admin/keys/:id -> inline [Guarded.check]", "GET /admin/ -> inline", "GET /ping -> inline"]);
  assert.deepEqual(requests, ["AdminTest.test_drop -> http DELETE /admin/keys/:id"]);
});

test("Ruby's clients reach the workspace's routes, and not those of other hosts", async () => {
  const { requests } = await linksIn(`${draw("resources :boats, only: %i[index create destroy]")}
    // file: lib/clients.rb
    class Party
      include HTTParty
      base_uri "localhost:3000"
      def sink(id) = self.class.delete("/boats/#{id}")
    end
    def plain = Net::HTTP.get(URI("http://localhost/boats"))
    def faraday = Faraday.new(url: "http://api/v2").post("/boats")
    def foreign = Faraday.new(url: "https://example.com").get("/boats")
    def foreign_net = Net::HTTP.new("example.com").get("/boats")`);
  assert.deepEqual(requests, [
    "Party.sink -> http DELETE /boats/:id (inferred)",
    "faraday -> http POST /boats",
    "plain -> http GET /boats",
  ]);
});
