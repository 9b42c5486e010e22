// The projects of the languages of the JVM.
import type { BuildTool } from "../../bind/project.js";
import { Artifacts } from "./artifacts.js";
import { bearsOnGradle, readGradleBuilds } from "./gradle.js";
import { readPoms } from "./maven.js";

export const mavenAndGradle: BuildTool = {
  reads: (path) => path.endsWith("pom.xml") || bearsOnGradle(path),
  projects(files) {
    const artifacts = new Artifacts();
    const linkSteps = [readPoms(files, artifacts), readGradleBuilds(files, artifacts)];
    for (const link of linkSteps) link();
    return (path) => artifacts.claiming(path);
  },
};
