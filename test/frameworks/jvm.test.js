import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

const WEB = "import org.springframework.web.bind.annotation.*;";
const SHELVES = `
  // file: src/main/java/app/Shelves.java
  package app; ${WEB}
  @RestController @RequestMapping("/shelves")
  public class Shelves {
    @GetMapping("/{id}") void one() {}
    @GetMapping("/new") void form() {}
    @PostMapping void add() {}
    @DeleteMapping("/{id}") void drop() {}
  }`;

test("Spring joins the context path, constants, settings and inherited mappings", async () => {
  const { routes } = await linksIn(`
  // file: src/main/resources/application.yml
  server:
    servlet:
      contextPath: /lib
  paths.loans: /loans
  ---
  spring.config.activate.on-profile: other
  server.servlet.context-path: /other
  // file: src/main/java/org/springframework/demo/Crud.java
  package org.springframework.demo; ${WEB}
  public abstract class Crud<T> {
    @PostMapping public void add(T item) {}
    @DeleteMapping("{id}") public void drop(long id) {}
  }
  interface Finding { @GetMapping({"/a", "/b"}) String find(); }
  @RestController @RequestMapping("/composed") @interface Api {}
  @Api class Composed { @RequestMapping void any() {} }
  // file: src/main/java/org/springframework/demo/Books.java
  package org.springframework.demo;
  import org.springframework.web.bind.annotation.RestController; ${WEB}
  @RestController @RequestMapping(path = Books.ROOT + "\${version:/v1}")
  public class Books extends Crud<String> implements Finding {
    static final String ROOT = "/books";
    @Override public void add(String item) {}
    public String find() { return ""; }
    @ModelAttribute void load() {}
  }
  class Plain { @GetMapping("/no") void no() {} }
  // file: src/main/kotlin/Loans.kt
  import org.springframework.web.bind.annotation.*
  @RestController
  @RequestMapping("\\\${paths.loans}")
  class Loans {
    @RequestMapping(value = ["/{id}"], method = [RequestMethod.PUT, RequestMethod.PATCH])
    fun renew() {}
    @GetMapping("/\\\${missing}", "/late")
    fun late() {}
  }
  // file: src/main/java/Decoy.java
  import other.*;
  @RestController class Decoy { @GetMapping("/decoy") void no() {} }`);
  assert.deepEqual(routes, [
    "ANY /lib/composed -> Composed.any()",
    "DELETE /lib/books/v1/{id} -> Crud.drop(long) [Books.load()]",
    "GET /lib/books/v1/a -> Books.find() [Books.load()]",
    "GET /lib/books/v1/b -> Books.find() [Books.load()]",
    "GET /lib/loans/late -> Loans.late()",
    "GET /lib/loans/{?} -> Loans.late()",
    "PATCH /lib/loans/{id} -> Loans.renew()",
    "POST /lib/books/v1 -> Books.add(String) [Books.load()]",
    "PUT /lib/loans/{id} -> Loans.renew()",
  ]);
});

test("Spring's interceptors and filters run where they are registered", async () => {
  const { routes } = await linksIn(`${SHELVES}
  // file: src/main/java/app/Setup.java
  package app;
  import org.springframework.boot.web.servlet.FilterRegistrationBean;
  import org.springframework.context.annotation.Bean;
  import org.springframework.stereotype.Component;
  import org.springframework.web.servlet.config.annotation.*;
  import jakarta.servlet.Filter;
  class Guard { boolean preHandle() { return true; } }
  @Component class Log implements Filter { public void doFilter() {} }
  class Unused implements Filter { public void doFilter() {} }
  class Forms implements Filter { public void doFilter() {} }
  class Setup {
    void add(InterceptorRegistry registry) {
      registry.addInterceptor(new Guard()).order(1).addPathPatterns("/shelves/**").excludePathPatterns("/shelves/new");
    }
    @Bean FilterRegistrationBean<Forms> forms() {
      FilterRegistrationBean<Forms> bean = new FilterRegistrationBean<>();
      bean.setFilter(new Forms());
      bean.addUrlPatterns("/shelves/new");
      return bean;
    }
  }`);
  assert.deepEqual(routes, [
    "DELETE /shelves/{id} -> Shelves.drop() [Log.doFilter(), Guard.preHandle()]",
    "GET /shelves/new -> Shelves.form() [Log.doFilter(), Forms.doFilter()]",
    "GET /shelves/{id} -> Shelves.one() [Log.doFilter(), Guard.preHandle()]",
    "POST /shelves -> Shelves.add() [Log.doFilter(), Guard.preHandle()]",
  ]);
});

test("Spring's functional routers, in Java and in Kotlin", async () => {
  const { routes } = await linksIn(`
  // file: Routes.java
  import org.springframework.context.annotation.Bean;
  import org.springframework.web.reactive.function.server.*;
  import static org.springframework.web.reactive.function.server.RouterFunctions.*;
  import static org.springframework.web.reactive.function.server.RequestPredicates.*;
  class Pens { void all(Object r) {} void one(Object r) {} void check(Object r) {} }
  class Routes {
    @Bean RouterFunction<ServerResponse> built(Pens pens) {
      return route().path("/pens", b -> b.GET(pens::all).PUT("/{id}", accept(JSON), pens::one).filter(pens::check)).GET("/up", r -> null).build();
    }
    @Bean RouterFunction<ServerResponse> nested(Pens pens) {
      return nest(path("/v2"), route(GET("/pens").and(accept(JSON)), pens::all).andRoute(POST("/pens"), pens::one));
    }
  }
  // file: Inks.kt
  import org.springframework.context.annotation.Bean
  import org.springframework.web.reactive.function.server.coRouter
  class Inks {
    @Bean
    fun routes(pens: Pens) = coRouter {
      "/inks".nest {
        accept(JSON).nest { GET("/{id}", pens::one) }
        POST("") { ok() }
      }
    }
    fun decoy() = other { GET("/no") { } }
  }`);
  assert.deepEqual(routes, [
    "GET /inks/{id} -> Pens.one(Object)",
    "GET /pens -> Pens.all(Object) [Pens.check(Object)]",
    "GET /up -> inline",
    "GET /v2/pens -> Pens.all(Object)",
    "POST /inks -> inline",
    "POST /v2/pens -> Pens.one(Object)",
    "PUT /pens/{id} -> Pens.one(Object) [Pens.check(Object)]",
  ]);
});

test("Spring's test clients leave out the context path", async () => {
  const { requests } = await linksIn(`${SHELVES}
  // file: src/main/resources/application.properties
  server.servlet.context-path = /lib
  // file: src/test/java/app/ShelvesTest.java
  package app;
  import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
  import static io.restassured.RestAssured.given;
  import org.springframework.boot.test.web.client.TestRestTemplate;
  import org.springframework.http.*;
  import org.springframework.test.web.reactive.server.WebTestClient;
  class ShelvesTest {
    WebTestClient web; TestRestTemplate rest; java.util.Map<String, String> map;
    void mock() { mvc.perform(get("/shelves/{id}", 1)); map.get("/shelves/new"); }
    void filled() { mvc.perform(get("/shelves/{id}", "new")); }
    void fluent() { web.post().uri("/shelves").exchange(); }
    void built() { web.get().uri(b -> b.path("/shelves").pathSegment("new").build()); }
    void template() { rest.withBasicAuth("a", "b").exchange("/shelves/1", HttpMethod.DELETE, null, Void.class); }
    void entity() { rest.exchange(RequestEntity.get("/shelves/new").build(), Void.class); }
    void assured() { given().header("a", "b").when().post("/lib/shelves").then().extract().jsonPath().get("shelves/new"); }
  }
  // file: src/test/kotlin/DslTest.kt
  import org.springframework.test.web.servlet.MockMvc
  import org.springframework.test.web.servlet.get
  class DslTest(val mvc: MockMvc) {
    fun assured() { Given { port(1) } When { post("/lib/shelves") } Then { get("/lib/shelves/new") } }
    fun dsl() { mvc.get("/shelves/new") { accept = JSON } }
  }`);
  assert.deepEqual(requests, [
    "DslTest.assured() -> http POST /lib/shelves (inferred)",
    "DslTest.dsl() -> http GET /lib/shelves/new",
    "ShelvesTest.assured() -> http POST /lib/shelves (inferred)",
    "ShelvesTest.built() -> http GET /lib/shelves/new",
    "ShelvesTest.entity() -> http GET /lib/shelves/new",
    "ShelvesTest.filled() -> http GET /lib/shelves/new",
    "ShelvesTest.fluent() -> http POST /lib/shelves",
    "ShelvesTest.mock() -> http GET /lib/shelves/{id} (inferred)",
    "ShelvesTest.template() -> http DELETE /lib/shelves/{id}",
  ]);
});

test("clients reach routes under their base, and none on another host", async () => {
  const { requests } = await linksIn(`${SHELVES}
  // file: src/main/resources/application.properties
  partner.url=https://books.example.com
  // file: src/main/java/app/Calls.java
  package app; ${WEB}
  import java.net.URI;
  import java.net.http.HttpRequest;
  import okhttp3.Request;
  import org.springframework.beans.factory.annotation.Value;
  import org.springframework.cloud.openfeign.FeignClient;
  import org.springframework.web.client.*;
  import org.springframework.web.service.annotation.*;
  import retrofit2.Retrofit;
  import retrofit2.http.*;
  @FeignClient(name = "library", path = "/shelves") interface Feigned { @GetMapping("/new") void form(); }
  @FeignClient(name = "partner", url = "\${partner.url}") interface Partner { @GetMapping("/shelves/new") void form(); }
  @HttpExchange("/shelves") interface Exchanged { @PostExchange void add(); }
  interface Fitted { @DELETE("{id}") void drop(long id); }
  interface Foreign { @GET("shelves/new") void form(); }
  class Calls {
    @Value("\${partner.url}") String partner;
    RestTemplate template;
    RestClient client = RestClient.builder().baseUrl("http://library/shelves").defaultHeader("a", "b").build();
    void elsewhere() { template.getForObject(partner + "/shelves/new", String.class); }
    void fluent() { client.get().uri("/new").retrieve(); }
    void jdk() { HttpRequest.newBuilder(URI.create("http://localhost/shelves")).header("a", "b").POST(null).build(); }
    void ok() { new Request.Builder().delete().url("http://localhost/shelves/1").build(); }
    void fit() {
      new Retrofit.Builder().baseUrl("http://localhost/shelves/").client(null).build().create(Fitted.class);
      new Retrofit.Builder().baseUrl("https://books.example.com/").build().create(Foreign.class);
    }
  }`);
  assert.deepEqual(requests, [
    "Calls.fluent() -> http GET /shelves/new",
    "Calls.jdk() -> http POST /shelves",
    "Calls.ok() -> http DELETE /shelves/{id}",
    "Exchanged.add() -> http POST /shelves (inferred)",
    "Feigned.form() -> http GET /shelves/new",
    "Fitted.drop(long) -> http DELETE /shelves/{id} (inferred)",
  ]);
});

test("JAX-RS follows the application's path, interfaces, sub-resources and bound filters", async () => {
  const { routes, requests } = await linksIn(`
  // file: App.java
  import jakarta.ws.rs.*;
  import jakarta.ws.rs.container.ContainerRequestFilter;
  import jakarta.ws.rs.ext.Provider;
  @ApplicationPath("/api") class App {}
  @NameBinding @interface Secured {}
  @Provider @Secured class Guard implements ContainerRequestFilter { public void filter() {} }
  // file: Boats.java
  import javax.ws.rs.*;
  interface Listing { @GET String all(); }
  @Path("boats") class Boats implements Listing {
    public String all() { return ""; }
    @Secured @DELETE @Path("{id: \\\\d+}") public void sink() {}
    @Path("{id}/oars") public Oars oars() { return new Oars(); }
  }
  class Oars { @POST public void add() {} }
  class Lost { @GET @Path("x") public void x() {} }
  // file: Rower.java
  import javax.ws.rs.client.*;
  class Rower { void row() { ClientBuilder.newClient().target("http://localhost/api").path("boats").queryParam("a", 1).request().get(); } }`);
  assert.deepEqual(routes, [
    "DELETE /api/boats/{id: \\d+} -> Boats.sink() [Guard.filter()]",
    "GET /api/boats -> Boats.all()",
    "GET {?}/x -> Lost.x()",
    "POST /api/boats/{id}/oars -> Oars.add() [Boats.oars()]",
  ]);
  assert.deepEqual(requests, ["Rower.row() -> http GET /api/boats"]);
});

test("Ktor's blocks nest across extension functions, and its clients reach them", async () => {
  const { routes, requests } = await linksIn(`
  // file: Kites.kt
  import io.ktor.resources.Resource
  import io.ktor.server.routing.*
  @Resource("/tails") class Tails {
    @Resource("{id}") class One(val parent: Tails, val id: Int)
  }
  fun Route.kites(cache: Map<String, String>) {
    route("/kites") {
      get { cache.get("/no"); get("/inner") { } }
      authenticate("jwt") { post("{id}") { } }
    }
    get<Tails.One> { }
  }
  fun Route.admin(build: Route.() -> Unit) = route("/admin", build)
  fun decoy() { get("/decoy") { } }
  // file: Main.kt
  import io.ktor.http.HttpMethod
  import io.ktor.server.application.*
  import io.ktor.server.routing.*
  val Audit = createRouteScopedPlugin("audit") { }
  fun Application.module() {
    routing {
      route("/v1") { kites(mapOf()) }
      admin { install(Audit); delete("/all") { } }
      route("/raw", HttpMethod.Put) { handle { } }
    }
  }
  // file: src/test/kotlin/KitesTest.kt
  import io.ktor.client.HttpClient
  import io.ktor.client.request.*
  import io.ktor.server.testing.*
  fun lists() = testApplication { client.get("/v1/kites") }
  suspend fun based() {
    val http = HttpClient { defaultRequest { url("http://localhost/v1/") } }
    http.post("kites/1")
  }`);
  assert.deepEqual(routes, [
    "DELETE /admin/all -> inline [admin(Route,Function), Audit]",
    "GET /v1/kites -> inline",
    "GET /v1/tails/{id} -> inline",
    "POST /v1/kites/{id} -> inline",
    "PUT /raw -> inline",
  ]);
  assert.deepEqual(requests, ["based() -> http POST /v1/kites/{id}", "lists() -> http GET /v1/kites"]);
});

test("a request is not given to one of the routes that only their conditions tell apart", async () => {
  const { requests } = await linksIn(`
  // file: Maps.java
  import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get; ${WEB}
  @RestController class Maps {
    @GetMapping(path = "/maps", params = "old") void old() {}
    @GetMapping("/maps") void all() {}
    void ask() { get("/maps"); }
  }`);
  assert.deepEqual(requests, ["Maps.ask() -> http GET /maps (name_only)"]);
});
