import { EventEmitter, once } from "node:events"
import { basename, join } from "node:path"
import { watch } from "chokidar"
import { choose, foldersOf } from "../build/choice"
import { type BuildOptions, buildHandheld, buildStudio, describeWarnings } from "../build/index"
import { NO_SOURCE } from "../build/up-to-date"
import { IS_CHECKOUT, ROOT } from "../paths"

const OWN_SOURCES = IS_CHECKOUT ? ["src", "sim", "boards"].map((folder) => join(ROOT, folder)) : []
/** An editor's save is often several writes. */
const SETTLE_MS = 30
const PAGE_LOAD_MS = 300

/** Builds whenever a source file is saved. An editor's task knows each build by its first and last line. */
export class Watcher extends EventEmitter<{ built: []; playable: [] }> {
  /** Of the last build; empty if it succeeded. */
  errors = ""
  warnings = ""
  /** Pages are open, which load the new firmware while the trial waits for them. */
  hasViewers = false
  private building = Promise.resolve()

  constructor(private readonly options: BuildOptions) {
    super()
  }

  /** `ready` is the line that ends each build. */
  async start(ready: string): Promise<void> {
    let timer: NodeJS.Timeout | undefined
    const folders = [...OWN_SOURCES, ...foldersOf(choose(this.options))]
    const ignored = (path: string): boolean => !folders.includes(path) && NO_SOURCE.test(basename(path))
    const files = watch(folders, { ignored, ignoreInitial: true, atomic: false }).on("all", () => {
      clearTimeout(timer)
      timer = setTimeout(() => this.build(), SETTLE_MS)
    })
    this.on("built", () => console.log(ready))
    if (folders.length) await once(files, "ready")
    await this.build()
  }

  private async showEarly(): Promise<void> {
    this.errors = this.warnings = ""
    this.emit("playable")
    if (this.hasViewers) await new Promise((resolve) => setTimeout(resolve, PAGE_LOAD_MS))
  }

  /** Waits for the build under way, and then brings all up to date. */
  build(): Promise<void> {
    this.building = this.building.then(async () => {
      console.log("Checking the sources...")
      this.errors = await buildHandheld(this.options, () => this.showEarly()).then(
        () => "",
        (error) => error.message,
      )
      this.warnings = this.errors ? "" : describeWarnings()
      if (this.errors || this.warnings) console.error(this.errors || this.warnings)
      this.emit("built")
    })
    return this.building
  }

  /** In a checkout the studio takes longer than all else, so it is built only when somebody opens it. */
  buildStudio(): Promise<void> {
    const studio = this.building.then(buildStudio)
    this.building = studio.catch((error) => console.error(error.message))
    return studio
  }
}
