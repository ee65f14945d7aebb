import { loadBuild } from "../tools/load-build"
import { testConformance } from "../tools/project/harness"

for (const { name } of loadBuild().games) testConformance(name)
