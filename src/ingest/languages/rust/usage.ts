// How Rust code is used without a reference.
import { anyOf, type Conventions } from "../../bind/conventions.js";

export const conventions: Conventions = {
  entryPoints: anyOf("main _"),
  decorator: /#\[(?:unsafe\()?([\w:]+)/g,
  inertDecorators: anyOf(`allow warn deny forbid expect cfg cfg_attr doc inline cold must_use deprecated derive repr
    non_exhaustive track_caller macro_export macro_use path skip default`),
};
