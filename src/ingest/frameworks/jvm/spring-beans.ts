// Spring's container: components, `@Bean` methods, and the places that get them.
// https://docs.spring.io/spring-framework/reference/core/beans/annotation-config.html
import { ANY_TOKEN } from "../../../graph/wiring.js";
import { typeOfDecl } from "../../bind/declarations.js";
import { ownInstance } from "../../bind/hierarchy.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, GAP, list } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isAnyOf, isConcrete, typesIn } from "../core/classes.js";
import { type Framework, members } from "../core/framework.js";
import { methodsNamed, runHooks } from "../core/hooks.js";
import {
  argumentsOfType,
  type Container,
  provide,
  type Provided,
  readInjections,
  resultOfFactory,
  type Wanted,
  wantedType,
} from "../core/injection.js";
import { isCall } from "../core/origins.js";
import { runFor } from "../core/run-for.js";
import { basesNamed } from "../core/typed-events.js";
import type { Wirer } from "../core/wirer.js";
import {
  classOf,
  defaultNameOf,
  INJECT,
  isOfConstructor,
  jakarta,
  NAMED,
  nameOfQualifier,
  QUALIFIER,
  tokensOfBean,
  wantedByType,
} from "./beans.js";
import { BEAN } from "./spring.js";
import { findAnnotation, WEB } from "./spring-mappings.js";

const CONTEXT = "org.springframework.context.annotation";
const FACTORY = "org.springframework.beans.factory.annotation";
const COMPONENTS = [
  ...members("org.springframework.stereotype", ["Component", "Service", "Repository", "Controller"]),
  ...members(WEB, ["RestController", "ControllerAdvice", "RestControllerAdvice"]),
  ...members("org.springframework.boot.autoconfigure", ["SpringBootApplication", "AutoConfiguration"]),
  ...members("org.springframework.boot.test.context", ["TestConfiguration", "TestComponent"]),
  `${CONTEXT}.Configuration`,
  ...NAMED,
];
const RESOURCE = jakarta("annotation.Resource");
const ASKING = [`${FACTORY}.Autowired`, ...INJECT, ...RESOURCE];
const QUALIFIERS = [`${FACTORY}.Qualifier`, ...NAMED, ...QUALIFIER];
/** By interface: the methods that the container calls on a bean that has it. */
const CALLBACKS: Readonly<Record<string, readonly string[]>> = {
  InitializingBean: ["afterPropertiesSet"],
  DisposableBean: ["destroy"],
  SmartInitializingSingleton: ["afterSingletonsInstantiated"],
  SmartLifecycle: ["start", "stop"],
  CommandLineRunner: ["run"],
  ApplicationRunner: ["run"],
  FactoryBean: ["getObject"],
  HealthIndicator: ["health"],
};

const has = (decl: Decl, names: readonly string[], values: Values): boolean => findAnnotation([decl], names, values).length > 0;
const isComponent = (type: Decl, values: Values): boolean => isConcrete(type) && has(type, COMPONENTS, values);
const textsIn = (call: Call, ...keys: string[]): string[] =>
  constantsOf(call.argument(undefined, ...keys) ?? list(call.positional));

function qualifiersOn(decl: Decl, values: Values): string[] {
  return values.annotationsOf(decl).flatMap((annotation) => {
    if (isAnyOf(annotation, RESOURCE)) return constantsOf(annotation.argument(undefined, "name"));
    if (isAnyOf(annotation, QUALIFIERS)) return textsIn(annotation, "value")[0] ?? (annotation.argument(0, "value") ? GAP : []);
    const [inner] = findAnnotation(typesIn(annotation.callee), QUALIFIERS, values);
    return inner ? (textsIn(inner, "value")[0] ?? nameOfQualifier(annotation)) : [];
  });
}

function isConditional(decl: Decl, values: Values, depth: number = 0): boolean {
  return values
    .annotationsOf(decl)
    .some(
      ({ name, callee }) =>
        /^(?:Profile$|Conditional)/.test(name) || (!depth && typesIn(callee).some((type) => isConditional(type, values, 1))),
    );
}

function profileOf(decl: Decl, values: Values): string | undefined {
  const profile = values.annotationsOf(decl).find(({ name }) => name === "Profile");
  return profile ? textsIn(profile, "value").join() || undefined : decl.isMember ? profileOf(decl.owner, values) : undefined;
}

function traitsOf(decl: Decl, names: readonly string[], values: Values): Provided {
  const isFallback = values.annotationsOf(decl).some(({ name }) => name === "Fallback");
  return {
    names: [...names, ...qualifiersOn(decl, values)],
    rank: has(decl, [`${CONTEXT}.Primary`], values) ? 1 : isFallback ? -1 : 0,
    mode: profileOf(decl, values),
    isConditional: isConditional(decl, values) || (decl.isMember && isConditional(decl.owner, values)),
  };
}

/** `getBean(Sender.class)`, with or without a name before it. */
function lookedUp(call: Call): Wanted | undefined {
  const [type] = typesIn(call.typeArguments[0] ?? call.argument(-1));
  const wanted = type && wantedType(ownInstance(call.values.binder, type));
  const name =
    call.positional.length > (call.typeArguments.length ? 0 : 1) ? (constantsOf(call.argument(0))[0] ?? GAP) : undefined;
  return call.name === "getBean" && wanted ? { ...wanted, qualifiers: name === undefined ? [] : [name] } : undefined;
}

const container: Container = {
  lookups: ["getBean"],
  wantedAt(point, values) {
    if (isCall(point)) return lookedUp(point);
    const asker = point.kind === "parameter" ? point.owner : point;
    const isAsked = asker.annotations.length > 0 && has(asker, [...ASKING, BEAN], values);
    if (!isAsked && !(classOf(point).annotations.length && isOfConstructor(point, values) && isComponent(classOf(point), values)))
      return undefined;
    if (values.annotationsOf(point).some(({ name }) => name === "Value")) return undefined;
    const isSetter = asker !== point && asker.kind === "method" && !has(asker, [BEAN], values);
    const qualifiers = [point, ...(isSetter ? [asker] : [])].flatMap((decl) => qualifiersOn(decl, values));
    // Lombok copies a field's qualifier to the constructor only where its settings say so.
    if (qualifiers.length && !isAsked && asker === point && !values.binder.files.named("lombok.config").length) return undefined;
    const wanted = wantedByType(point, values);
    // `@Resource` goes by the place's name first, and all else by it last.
    return (
      wanted && {
        ...wanted,
        qualifiers,
        mode: profileOf(asker, values),
        hint: point.name,
        isHintFirst: has(asker, RESOURCE, values),
      }
    );
  },
};

function addComponent(type: Decl, names: readonly string[], out: Wirer): void {
  const { values } = out;
  const traits = traitsOf(type, names.length ? names : [defaultNameOf(type)], values);
  provide(out, tokensOfBean([ownInstance(values.binder, type)], values), { type, ...traits });
  provide(out, tokensOfBean(basesNamed(type, ["FactoryBean"], values).flatMap(argumentsOfType), values), traits);
}

function addBean(method: Decl, annotation: Call, out: Wirer): void {
  const { values } = out;
  const names = textsIn(annotation, "name", "value");
  const made = resultOfFactory(method, container, values);
  const types = [typeOfDecl(values.binder, method), ...(made.type ? [ownInstance(values.binder, made.type)] : [])];
  const products = made.type ? basesNamed(made.type, ["FactoryBean"], values).flatMap(argumentsOfType) : [];
  const traits = traitsOf(method, names.length ? names : [method.name], values);
  provide(out, tokensOfBean(types, values), { ...made, ...traits });
  provide(out, tokensOfBean(products, values), { factory: method, ...traits });
  const hooks = ["initMethod", "destroyMethod"].flatMap((key) => constantsOf(annotation.argument(undefined, key)));
  for (const hook of made.type ? methodsNamed(made.type, [...hooks, ...callbacksOf(made.type, values)], values) : [])
    runFor(out, method, `hook ${hook.name}`, [hook]);
}

const callbacksOf = (type: Decl, values: Values): string[] =>
  Object.entries(CALLBACKS).flatMap(([base, names]) => (basesNamed(type, [base], values).length ? names : []));

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const decl of unit.decls) {
    if (decl.kind === "interface" && decl.bases.length && (decl.annotations.length || values.library.basesOf(decl).length))
      // A library may write a class for it, as for a repository or a declared client.
      provide(out, tokensOfBean([ownInstance(values.binder, decl)], values), traitsOf(decl, [defaultNameOf(decl)], values));
    else if (decl.kind === "method" && decl.annotations.length) {
      const bean = findAnnotation([decl], [BEAN], values).at(-1);
      if (bean) addBean(decl, bean, out);
    } else if (decl.annotations.length && isConcrete(decl)) {
      const [component] = findAnnotation([decl], COMPONENTS, values);
      if (component) addComponent(decl, textsIn(component, "value"), out);
      if (component && decl.bases.length) runHooks(out, decl, callbacksOf(decl, values));
    }
  }
  readInjections(unit, out, container);
}

export const springBeans: Framework = {
  name: "spring-beans",
  families: ["jvm"],
  signs: ["springframework", "org.springframework"],
  file: readFile,
  rules: [
    {
      on: `${CONTEXT}.Import`,
      wire: (call, out) =>
        typesIn(call.argument(0, "value"))
          .filter(isConcrete)
          .forEach((type) => addComponent(type, [], out)),
    },
    { on: `${CONTEXT}.ImportResource`, wire: (_, out) => provide(out, [ANY_TOKEN], {}) },
    { on: /^register(?:Bean|BeanDefinition|Singleton)$/, wire: (_, out) => provide(out, [ANY_TOKEN], {}) },
  ],
};
