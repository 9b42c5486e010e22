import assert from "node:assert/strict";
import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";
import { dataIn } from "../support/data.js";
import { checkFlow } from "../support/flow.js";
import { scratch } from "../support/scratch.js";
import { joined } from "../support/wiring.js";
import { openHere } from "../support/workspaces.js";

const BASE = `
  // file: app/models/application_record.rb
  class ApplicationRecord < ActiveRecord::Base
    primary_abstract_class
  end`;

/** The links of one kind, as `from -> to`, with `?` behind what is inferred. */
async function linksOf(kind, marked) {
  const { linked, localId } = await joined(marked);
  const short = (id) => id.replace(/^.*#(?=.)|^app\/(?:views\/)?|#$/g, "");
  const all = [...linked].flatMap(([path, { links }]) =>
    links
      .filter((link) => link.kind === kind && typeof link.from === "number")
      .map(
        ({ from, to, confidence }) => `${short(localId(path, from) || path)} -> ${short(to)}${confidence === "exact" ? "" : "?"}`,
      ),
  );
  return [...new Set(all)].sort();
}

test("associations, scopes, enums and delegates are methods, and queries give their rows", () =>
  checkBindings(`${BASE}
  // file: app/models/concerns/dated.rb
  module Dated
    extend ActiveSupport::Concern
    included do
      belongs_to :/*def author*/author, class_name: "Fleet::Sailor"
      scope :/*def recent*/recent, -> { order(:id) }
    end
  end
  // file: app/models/fleet/sailor.rb
  module Fleet
    class Sailor < ApplicationRecord
      def /*def sailor*/label; end
    end
  end
  // file: app/models/berth.rb
  class Berth < ApplicationRecord
    belongs_to :keeper, class_name: "Fleet::Sailor"
    def /*def berth*/label; end
  end
  // file: app/models/boat.rb
  class Boat < ApplicationRecord
    include Dated
    has_many :/*def berths*/berths
    has_many :keepers, through: :/*calls berths*/berths
    has_many :crew, through: :berths, source: :keeper
    belongs_to :/*def owner*/owner, polymorphic: true
    enum :state, { /*def afloat*/afloat: 0, sunk: 1 }, prefix: true
    delegate :/*def lent*//*calls sailor*/label, to: :/*calls author*/author, prefix: true
    scope :/*def fast*/fast, ->(knots) { where(knots:)./*calls recent*/recent }
    scope :best, -> { /*calls fast*/fast(9) }
    def /*def boat*/label; end
    def self./*def sweep*/sweep; end
  end
  // file: app/serializers/boat_serializer.rb
  class BoatSerializer < ActiveModel::Serializer
    has_many :berths
    def count = /*calls none*/berths
  end
  // file: lib/report.rb
  boat = Boat.where(id: 1)./*calls recent*/recent./*calls fast*/fast(3).first
  boat./*calls boat*/label
  boat.author./*calls sailor*/label
  boat./*calls lent*/author_label
  boat.berths.each { |one| one./*calls berth*/label }
  boat.berths.first(2)./*calls none*/label
  boat.berths.build./*calls berth*/label
  boat.berths.map(&:keeper).last./*calls sailor*/label
  boat.berths.group_by(&:keeper).each { |key, all| [key./*calls sailor*/label, all[0]./*calls berth*/label] }
  boat.keepers.map(&:/*calls sailor*/label)
  boat.crew.find_each { it./*calls sailor*/label }
  boat.owner./*calls name_only*/label
  boat.try(:/*calls boat*/label)
  boat./*calls owner*/owner = boat./*calls author*/build_author
  boat./*calls berths*/berth_ids
  boat./*calls afloat*/state_afloat!
  Boat./*calls afloat*/not_state_afloat./*calls sweep*/sweep
  Boat.recent.find_by!(id: 1)./*calls boat*/label
  Boat.pluck(:name).first./*calls none*/label
  Boat.create! { |made| made./*calls boat*/label }`));

const SCHEMA = `${BASE}
  // file: db/schema.rb
  ActiveRecord::Schema[8.0].define(version: 2024_01_02_000000) do
    create_table "boats", force: :cascade do |t|
      t.string "name"
      t.integer "knots", "state"
      t.bigint "captain_id"
      t.index ["name"], name: "index_boats_on_name"
    end
    create_table "people", id: false do |t|
      t.string "name"
    end
    create_table "fleet_api_keys" do |t|
    end
  end
  // file: db/migrate/20240101000000_old.rb
  class Old < ActiveRecord::Migration[7.0]
    def change = add_column(:boats, :pruned, :string)
  end
  // file: db/migrate/20240201000000_pending.rb
  class Pending < ActiveRecord::Migration[8.0]
    def up
      create_table :logs do |t|
        t.references :subject, polymorphic: true
        t.text :note, :draft
        t.timestamps
      end
      change_table(:logs) { |t| t.remove :draft }
      rename_column :logs, :note, :body
    end
    def down = drop_table(:logs)
  end
  // file: app/models/sailor.rb
  class Sailor < ApplicationRecord
    self.table_name = "people"
  end
  // file: app/models/fleet.rb
  module Fleet
    def self.table_name_prefix = "fleet_"
    class APIKey < ApplicationRecord; end
  end
  // file: app/models/boat.rb
  class Boat < ApplicationRecord
    belongs_to :captain, class_name: "Sailor"
    enum :state, %i[afloat sunk]
    validates :name, presence: true
    scope :fast, -> { where("knots > ?", 9) }
    def rename(text) = self.name = text
    def knots=(value)
      super(value.abs)
    end
  end
  class Yacht < Boat; end`;

test("tables come from the schema and from later migrations, and queries read and write their columns", async () => {
  const { tables, maps, reads, writes } = await dataIn(`${SCHEMA}
  // file: lib/work.rb
  def filter = Boat.joins(:captain).where(captain: { name: "x" }, state: 1)
  def placeholder = Boat.where("knots = :name", name: 1).order("people.name")
  def attribute = Yacht.first.name_was
  def raise_all = Boat.update_all("knots = knots + 1")
  def make = Boat.create!(name: "x", captain: nil)
  def sink = Boat.find(1).sunk!
  def keep = Boat.find(1).save
  def permitted(params) = Boat.new(params.require(:boat).permit(:knots))
  def decoy(other) = other.update(name: "x")`);
  assert.deepEqual(tables, {
    boats: "captain_id id knots name state",
    people: "name",
    fleet_api_keys: "id",
    logs: "body created_at id subject_id subject_type updated_at",
  });
  assert.deepEqual(maps, {
    Boat: "boats",
    Yacht: "boats",
    "Boat.captain": "boats.captain_id",
    Sailor: "people",
    "Fleet.APIKey": "fleet_api_keys",
  });
  assert.deepEqual(reads, {
    Boat: "boats.name",
    "Boat.captain": "people",
    "Boat.fast": "boats boats.knots",
    filter: "boats boats.captain_id boats.state people people.name",
    placeholder: "boats boats.knots people.name",
    attribute: "boats boats.name",
    raise_all: "boats.knots",
    sink: "boats",
    keep: "boats",
  });
  assert.deepEqual(writes, {
    "Boat.rename": "boats.name",
    "Boat.knots=": "boats.knots",
    raise_all: "boats boats.knots",
    make: "boats boats.captain_id boats.name",
    sink: "boats.state",
    keep: "boats.*",
    permitted: "boats.knots",
  });
});

test("saving and destroying run the callbacks and validations that apply", async () => {
  const runs = await linksOf(
    "runs",
    `${BASE}
  // file: app/models/boat.rb
  class HullValidator < ActiveModel::EachValidator
    def validate_each(*) = nil
  end
  class Boat < ApplicationRecord
    validates :hull, hull: true, if: :wooden?
    before_create { christen }
    after_commit :mourn, on: :destroy
    def wooden? = true
    def christen = nil
    def mourn = nil
  end
  def launch = Boat.create
  def refit = Boat.first.update(name: "x")
  def scrap = Boat.first.destroy
  def unchecked = Boat.first.save(validate: false)
  def quiet = Boat.first.update_column(:name, "x")`,
  );
  assert.deepEqual(runs, [
    "Boat -> Boat.christen",
    "Boat -> Boat.mourn",
    "Boat -> Boat.wooden?",
    "Boat -> HullValidator.validate_each",
    "launch -> Boat.christen",
    "launch -> Boat.wooden?",
    "launch -> HullValidator.validate_each",
    "refit -> Boat.wooden?",
    "refit -> HullValidator.validate_each",
    "scrap -> Boat.mourn",
  ]);
});

const VIEWS = `${BASE}
  // file: app/models/boat.rb
  class Boat < ApplicationRecord
    def /*def boat*/label; end
  end
  class Pier
    def /*def pier*/label; end
  end
  // file: app/controllers/application_controller.rb
  class ApplicationController < ActionController::Base
    helper_method :pier
    def /*def lent*/pier = Pier.new
    def hidden; end
  end
  // file: app/controllers/boats_controller.rb
  class BoatsController < ApplicationController
    layout "plain", only: :print
    def index = /*def boats*/@boats = Boat.all
    def print = nil
    def create
      @boat = Boat.new
      render :new, locals: { place: Pier.new }
    end
    def export = render(json: "index")
    def feed = respond_to { |format| format.rss { render :print } }
  end
  // file: app/helpers/boats_helper.rb
  module BoatsHelper
    def /*def flag*/flag = /*calls lent*/pier
  end
  // file: app/mailers/crew_mailer.rb
  class CrewMailer < ActionMailer::Base
    def /*def muster*/muster
      @boat = Boat.first
      mail
    end
  end
  CrewMailer.with(a: 1)./*calls muster*/muster.deliver_later
  ApplicationController.helpers./*calls flag*/flag
  // file: app/views/crew_mailer/muster.text.erb
  <%= @boat./*calls boat*/label %>
  // file: app/views/layouts/application.html.erb
  <%= yield %>
  // file: app/views/layouts/plain.html.erb
  <%= yield :head %>
  // file: app/assets/site.css
  /*def card*/.card { color: red }
  // file: app/views/boats/index.html.erb
  <% if /*uses boats*/@boats.any? # a comment %><p class="card"><%= /*calls flag*/flag %></p><% end %>
  <%# /*calls absent*/flag %><%% /*calls absent*/flag %>
  <%= render @boats %><%= render partial: "shared/row", collection: @boats, as: :item %>
  <%= /*calls lent*/pier./*calls pier*/label %><%= /*calls none*/hidden -%>
  <script>function /*def go*/go() {} /*calls go*/go(); new /*calls none*/Boat();</script>
  // file: app/views/boats/_boat.html.erb
  <%= boat./*calls boat*/label %><%= @boats.first./*calls boat*/label %><%= render "dock", pier: boat %>
  // file: app/views/application/_dock.html.erb
  <%= /*calls none*/pier./*calls boat*/label %>
  // file: app/views/shared/_row.html.erb
  <% item ||= nil %><%= item./*calls boat*/label %>
  // file: app/views/boats/new.html.erb
  <%= @boat./*calls boat*/label %><%= place./*calls pier*/label %>
  // file: app/views/boats/print.html.erb
  <p>Print</p>
  // file: app/views/boats/print.rss.builder
  xml.title "Print"`;

test("a view has its controller's variables, its locals and the helpers, with their types", () => checkBindings(VIEWS));

test("actions, mailers and views render templates, partials and layouts", async () => {
  assert.deepEqual(await linksOf("renders", VIEWS), [
    "BoatsController -> boats/new.html.erb?",
    "BoatsController -> layouts/application.html.erb?",
    "BoatsController.create -> boats/new.html.erb",
    "BoatsController.feed -> boats/print.rss.builder",
    "BoatsController.index -> boats/index.html.erb?",
    "BoatsController.index -> layouts/application.html.erb?",
    "BoatsController.print -> boats/print.html.erb?",
    "BoatsController.print -> boats/print.rss.builder?",
    "BoatsController.print -> layouts/plain.html.erb?",
    "CrewMailer.muster -> crew_mailer/muster.text.erb?",
    "boats/_boat.html.erb -> application/_dock.html.erb",
    "boats/index.html.erb -> boats/_boat.html.erb?",
    "boats/index.html.erb -> shared/_row.html.erb",
  ]);
});

const JOBS = `
  // file: app/jobs/jobs.rb
  class Hull
    def /*def scrub*/scrub; end
    def self.survey = Hull.new
  end
  class ScrubJob < ActiveJob::Base
    def perform(hull) = hull./*reaches scrub*/scrub
  end
  module Night
    class WatchWorker
      include Sidekiq::Job
      def perform; end
    end
  end
  def later = ScrubJob.set(wait: 1).perform_later(Hull.new)
  def soon = Night::WatchWorker.perform_in(5)
  def pushed = Sidekiq::Client.push("class" => Night::WatchWorker)
  def decoy = Hull.perform_later
  // file: config/recurring.yml
  watch:
    class: Night::WatchWorker
  survey:
    command: "Hull.survey(1).scrub"
  # class: ScrubJob
  // file: config/schedule.rb
  every(:day) { runner "ScrubJob.perform_later" }`;

test("queuing a job and scheduling one trigger it, and it gets the arguments", async () => {
  assert.deepEqual(await linksOf("triggers", JOBS.replace(/\/\*.*?\*\//g, "")), [
    "config/recurring.yml -> Hull.scrub",
    "config/recurring.yml -> Hull.survey",
    "config/recurring.yml -> Night.WatchWorker.perform",
    "config/schedule.rb -> ScrubJob.perform",
    "later -> ScrubJob.perform",
    "pushed -> Night.WatchWorker.perform",
    "soon -> Night.WatchWorker.perform",
  ]);
  await checkFlow(JOBS);
});

test("Rake's tasks are functions that call what they need", () =>
  checkBindings(`
  // file: lib/tasks/fleet.rake
  task :/*def outer*/count
  namespace :fleet do
    task /*def count*/count: :/*calls external*/environment do
    end
    task :report, [:day] => [:/*calls count*/count] do
      Rake::Task["/*calls outer*/count"].invoke
    end
  end`));

test("the signed-in user, factories and `let` have their classes, and a qualifier is no scope", () =>
  checkBindings(`${BASE}
  // file: app/models/user.rb
  class User < ApplicationRecord
    def /*def user*/label; end
  end
  class /*def outer*/Key < ApplicationRecord; end
  class Fleet::Key < ApplicationRecord
    def /*def key*/label; end
  end
  class Fleet::Lock < ApplicationRecord
    belongs_to :key
    def go = [key./*calls key*/label, /*uses outer*/Key, Fleet::/*uses external*/Added]
  end
  // file: app/controllers/users_controller.rb
  class UsersController < ActionController::Base
    def show = current_user./*calls user*/label
    def edit = session.current_user./*calls none*/label
  end
  // file: spec/factories.rb
  FactoryBot.define do
    factory :user do
      factory :admin
    end
    factory :spare, class: "Fleet::Key"
  end
  // file: spec/user_spec.rb
  RSpec.describe User do
    let(:thing) { create(:admin) }
    it("a") { [thing./*calls user*/label, described_class.first./*calls user*/label] }
    context "b" do
      let(:thing) { FactoryBot.build_list(:spare, 2).first }
      it("c") { thing./*calls key*/label }
    end
  end`));

test("answers list each accessor once, mention a write on an unknown row, and doubt what is run by its name", async (t) => {
  const workspace = openHere({
    watch: false,
    workspace: scratch({
      "db/schema.rb": `ActiveRecord::Schema.define do\n create_table(:boats) { |t| t.integer :knots }\nend`,
      "app/boat.rb": `class Boat\n attr_reader :mast, :keel\n register def hoist = 1\n def moor? = 1\n def idle? = 1\nend`,
      "app/work.rb": `def slow(row) = row.knots = 0\ndef moor(row) = authorize(row)`,
      Rakefile: `desc "Counts the fleet"\ntask :count`,
    }),
  });
  t.after(() => workspace.close());
  const symbol = (name) => workspace.json("get_symbol", { symbol: name });
  assert.deepEqual((await workspace.call("get_symbol", { symbol: "Boat" })).match(/attr_reader.*/g)?.slice(-2), [
    "attr_reader :mast",
    "attr_reader :keel",
  ]);
  assert.match(await workspace.call("find_references", { symbol: "boats.knots" }), /1 mention[^]*row\.knots = 0/);
  const usages = await Promise.all(["hoist", "moor?", "idle?", "rake count"].map(async (name) => (await symbol(name)).usage));
  assert.deepEqual(usages, ["possible", "possible", "unused", "possible"]);
  assert.match(await workspace.call("get_symbol", { symbol: "rake count" }), /Counts the fleet/);
});
