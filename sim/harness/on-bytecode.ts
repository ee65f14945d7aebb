import { type GameState, Phase, type Rules } from "../../src/shell/rules"
import type { Build } from "../core/build"
import { BOOT_MS, Handheld, type Setup } from "../core/handheld"
import type { Fields } from "../core/inspector"
import type { Start } from "./on-rules"
import { Play } from "./play"
import { Sight } from "./sight"
import { copyOf, type Subject } from "./subject"
import { Twin } from "./twin"

const STATE = "activeState"
/** Longer than any whole new screen takes. */
const SCREEN = "150ms"

/** A game on the real bytecode, reached through the buttons and the menus. */
export class BytecodePlay<State extends GameState, Extra> extends Play<State, Extra> {
  readonly sight: Sight
  private twin: Twin | undefined

  constructor(
    subject: Subject<State, Extra>,
    readonly handheld: Handheld,
  ) {
    super(subject, {
      step: () => handheld.step(),
      setKey: (key, down) => handheld.setKey(key, down),
      read: () => copyOf(handheld.inspector.read<State>(STATE)),
      write: (state) => this.jumpTo(state),
    })
    this.sight = new Sight(handheld)
  }

  /** Swaps the state behind the pause menu, since resuming is what draws a whole game afresh. */
  private jumpTo(state: State): void {
    const steps = this.steps
    this.pause()
    this.handheld.inspector.write(STATE, state as unknown as Fields)
    this.twin?.adoptNextState()
    this.resume()
    this.steps = steps
  }

  /** In the pause menu, the pause key would resume. */
  pause(): void {
    if (!this.handheld.inspector.callStack().includes("pauseMenu")) this.tap("pause")
    this.wait(SCREEN)
  }

  /** From the top of the pause menu to the step in which the game's clock runs again. */
  resume(): void {
    this.hold("right", 3)
    this.until(() => this.handheld.inspector.callStack().includes("runGame"))
    if (this.state.phase === Phase.Waiting) this.wait(SCREEN)
  }

  /** Picks rows of menus by the start of their text, one after the other. */
  choose(...labels: string[]): void {
    for (const label of labels) {
      for (let tries = 0; !this.sight.rows.some((row) => row.startsWith(`> ${label}`)); tries++) {
        if (tries > 10) throw new Error(`No row "${label}" in the menu ${JSON.stringify(this.sight.rows)}`)
        this.tap("down")
      }
      this.tap("right")
      this.wait(SCREEN)
    }
  }

  /** Cuts the power, and waits for the first screen. */
  restart(): void {
    this.handheld.apply("restart")
    this.wait(`${BOOT_MS}ms`)
  }

  /** From now on, fails as soon as the rules give another state in Node than on the runtime. */
  compareWithNode(): Twin {
    this.twin = new Twin(this.handheld, this.subject.rules as unknown as Rules<GameState>)
    return this.twin
  }
}

/** Boots a handheld, and goes through its menus to a game's start screen. */
export function playBytecode<State extends GameState, Extra>(
  build: Build,
  subject: Subject<State, Extra>,
  { options = [], ...setup }: Start & Partial<Setup> = {},
): BytecodePlay<State, Extra> {
  const play = new BytecodePlay(subject, new Handheld(build, setup))
  play.wait(`${BOOT_MS}ms`)
  if (play.handheld.inspector.read<{ name: string }>("activeGame").name !== subject.name) {
    play.pause()
    play.choose("Games", subject.name)
  }
  if (options.some(Boolean)) {
    play.pause()
    play.choose("Options")
    for (const value of options) play.tap(...Array(value).fill("right"), "down")
    play.tap("left")
    play.wait(SCREEN)
    play.tap("left")
    play.wait(SCREEN)
  }
  play.steps = 0
  return play
}
