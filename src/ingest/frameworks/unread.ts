// Well-known frameworks that no rule describes, under the names that manifests give them, so that `status` can say what is
// missing. A framework leaves this list when it gets its rules.

const words = (text: string): string[] => text.split(/\s+/);

const BY_WIRING: Readonly<Record<string, readonly string[]>> = {
  routes: words(`@hapi/hapi @adonisjs/core restify elysia tornado sanic falcon pyramid litestar bottle slim/slim cakephp/cakephp
    yiisoft/yii2 github.com/gofiber/fiber github.com/beego/beego rocket warp poem io.vertx:vertx-web io.javalin:javalin
    io.micronaut:micronaut-http-server-netty FastEndpoints`),
  queries: words(`sequelize mongoose knex kysely @mikro-orm/core peewee tortoise-orm mongoengine doctrine/orm gorm.io/gorm
    entgo.io/ent diesel sea-orm org.mybatis:mybatis org.jooq:jooq NHibernate`),
  injection: words(
    "inversify tsyringe typedi dependency-injector go.uber.org/fx com.google.inject:guice com.google.dagger:dagger",
  ),
  components: words("ember-source livewire/livewire"),
  messages: words("MassTransit NServiceBus symfony/messenger"),
};

/** What of a package's wiring is not linked, if it is known for some. A Go module's version is no part of its name. */
export function unreadWiringOf(name: string): string | undefined {
  return Object.keys(BY_WIRING).find((wiring) => BY_WIRING[wiring].includes(name.replace(/\/v\d+$/, "")));
}
