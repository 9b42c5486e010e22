// The names by which Eloquent reaches a model's methods. https://laravel.com/docs/eloquent-mutators

/** `FullName` for `full_name`. */
export const studly = (name: string): string => name.replace(/(?:^|[-_ ]+)(.)/g, (_, letter: string) => letter.toUpperCase());
export const lowerFirst = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);
export const snake = (name: string): string => name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase();
export const scopeName = (name: string): string => `scope${name.charAt(0).toUpperCase()}${name.slice(1)}`;

/** The methods that may serve a call or a property that the model does not declare. */
export function methodsBehind(name: string, isCall: boolean): string[] {
  return isCall ? [scopeName(name)] : [`get${studly(name)}Attribute`, lowerFirst(studly(name)), name];
}

/** The other way: `popular` for `scopePopular`, and `full_name` for `getFullNameAttribute`. */
export function magicNamesOf(method: string): string[] {
  const [, scope, attribute] = /^(?:scope([A-Z].*)|[gs]et(\w+)Attribute)$/.exec(method) ?? [];
  return scope ? [lowerFirst(scope)] : attribute ? [snake(attribute)] : [];
}
