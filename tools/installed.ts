import { createProgram } from "./commands"

await createProgram().parseAsync()
