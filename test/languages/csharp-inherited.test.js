import { test } from "node:test";
import { checkBindings } from "../support/bindings.js";

test("an inherited member implements the interface that a derived class adds", () =>
  checkBindings(`
    // file: Contracts.cs
    interface IRun { void /*def run*/Run(); }
    interface IJob<T> : IRun { void /*def take*/Take(T item); int /*def size*/Size { get; } void /*def stop*/Stop(); void Pause(); }
    // file: Base.cs
    class Base<T> {
      public void /*overrides run*/Run() {}
      public void /*overrides absent*/Run(int times) {}
      public void /*overrides take*/Take(T item) {}
      public int /*overrides size*/Size => 0;
      public void /*overrides absent*/Stop() {}
      public void /*overrides absent*/Pause() {}
    }
    namespace Other { class Middle { public void /*overrides absent*/Run() {} } }
    // file: Middle.cs
    class Middle : Base<string> { public new void /*overrides stop*/Stop() {} }
    // file: Job.cs
    class Job : Middle, IJob<string> { void IJob<string>.Pause() {} }`));
