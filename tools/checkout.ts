import { buildFirmware, buildPackage, buildWeb } from "./build/index"
import { createProgram } from "./commands"
import { watchSources } from "./web/watch"

const program = createProgram({ buildFirmware, buildWeb, watch: watchSources })
program.command("build").description("build all that the package ships into dist/").action(buildPackage)
await program.parseAsync()
