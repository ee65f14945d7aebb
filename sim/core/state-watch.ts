import type { Build } from "./build"
import type { Inspector } from "./inspector"
import { kindOf } from "./migrate"
import { FirmwarePanic } from "./panic"
import type { Runtime } from "./runtime"
import { WriteWatch } from "./write-watch"

/** The first field of a state, written in the shell's way, that a save cannot hold; and why. */
export function unsavableField(state: object): [field: string, why: string] | undefined {
  const [field, value] = Object.entries(state).find(([, each]) => kindOf(each) === undefined) ?? []
  if (!field) return undefined
  const shown = Array.isArray(value) ? "an array" : value && typeof value === "object" ? "an object" : String(value)
  const advice =
    typeof value === "number" ? "Round it with Math.floor, or count in sixteenths" : "Use a Buffer, or the kit"
  return [field, `state.${field} is ${shown}, but a state holds only whole numbers, booleans and Buffers. ${advice}`]
}

/** Stops a game of one's own at the line where its state gets a value that a pause would lose. */
export class StateWatch extends WriteWatch {
  private mayBeOdd = false
  private hasComplained = false

  constructor(
    private readonly looker: Inspector,
    private readonly build: Build,
  ) {
    super(looker, build.symbols)
  }

  /** Undefined if no game in the build needs it. */
  static over(runtime: Runtime, inspector: Inspector, build: Build): StateWatch | undefined {
    if (!build.games.some(({ kind }) => kind === "shell")) return undefined
    runtime.exports.watching.value = 1
    return new StateWatch(inspector, build)
  }

  override note(name: string, isWhole: boolean): void {
    if (isWhole) return
    this.mayBeOdd = true
    super.note(name, isWhole)
  }

  /** It throws only once, so that a page can show the message and play on. */
  check(): void {
    if (!this.mayBeOdd || this.hasComplained) return
    this.mayBeOdd = false
    const [field, why] = unsavableField(this.looker.read<object | undefined>("activeState") ?? {}) ?? []
    const source = field && this.lastWriteOf(field, "odd")
    if (!source || !why) return
    this.hasComplained = true
    throw new FirmwarePanic(why, [source], this.build.symbols)
  }
}
