// Django's models, and all that names their fields.
import { mapperOf, hasModels } from "../../languages/python/orm/models.js";
import type { Framework } from "../core/framework.js";
import { readFieldLists, registrationsIn } from "./django-field-lists.js";
import { readModel } from "./django-models.js";
import { Queries } from "./django-queries.js";
import { writeAssignments } from "./model-writes.js";

export const djangoOrm: Framework = {
  name: "django-orm",
  families: ["python"],
  signs: ["django.db", "django.contrib.auth", "django.contrib.gis"],
  isWorkspace: (binder) => !hasModels(binder) || binder.files.named("related_descriptors.py").length > 0,
  file(unit, out) {
    // A migration's models are those of its own time.
    if (/(?:^|\/)migrations\/\d/.test(unit.path)) return;
    const classes = unit.decls.filter(({ kind, bases, symbol }) => kind === "class" && bases.length && symbol > 0);
    const registered = classes.some(({ name }) => name.includes("Admin")) ? registrationsIn(out) : undefined;
    for (const type of classes) {
      if (mapperOf(out.values.binder, type) === "django") readModel(out, type);
      else readFieldLists(out, type, registered?.get(type));
    }
    new Queries(out).readAll();
    writeAssignments(out, "django");
  },
};
