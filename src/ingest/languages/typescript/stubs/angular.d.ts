// What Angular's container gives, so that calls on an injected service are bound without the package.
declare module "@angular/core" {
  class InjectionToken<T> { constructor(description: string, options?: any); }
  function inject<T>(token: InjectionToken<T> | (abstract new (...args: any[]) => T), options?: any): T;
}
