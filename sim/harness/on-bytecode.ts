import { type GameState, Phase, type Rules } from "../../src/shell/rules"
import type { Build } from "../core/build"
import { BOOT_MS, Handheld } from "../core/handheld"
import type { Fields, Summary } from "../core/inspector"
import type { Setup } from "../core/setup"
import { flattened, isKitRound, withChanges } from "./kit-state"
import { NodeComparison } from "./node-comparison"
import { Play } from "./play"
import { Sight } from "./sight"
import { optionNumbers, type Start } from "./start"
import { copyOf, rulesOf, type Subject } from "./subject"

const STATE = "activeState"
/** Longer than any whole new screen takes. */
const SCREEN = "150ms"
const MOST_ROWS = 40
const SETTLE_STEPS = 300
const MENUS = ["pause menu", "games", "options", "scores", "controls", "system"]

/** A game on the real bytecode, reached through the buttons and the menus. */
export class BytecodePlay<State extends GameState, Extra> extends Play<State, Extra> {
  readonly sight: Sight
  private comparison: NodeComparison | undefined

  constructor(
    subject: Subject<State, Extra>,
    readonly handheld: Handheld,
  ) {
    super(subject, {
      step: () => handheld.step(),
      setKey: (key, down) => handheld.setKey(key, down),
      read: () => {
        const round = handheld.inspector.read<State>(STATE)
        return isKitRound(round) ? (flattened(round) as State) : copyOf(round)
      },
      write: (state) => this.jumpTo(state),
    })
    this.sight = new Sight(handheld)
  }

  /** Which screen is up, whether a round is unsaved, and the state of the power. */
  get status(): Summary {
    return this.handheld.inspector.status
  }

  /** The console's own fields, such as `phase` and `due`, whatever kind of game it is. */
  get round(): GameState {
    return this.handheld.inspector.read(STATE)
  }

  /** Waits until a new screen is up and the firmware has nothing left to do. */
  settle(): void {
    this.wait(SCREEN)
    this.untilWaiting()
  }

  private untilWaiting(): void {
    for (let left = SETTLE_STEPS; left > 0 && !this.status.waiting; left--) this.wait(1)
  }

  /** Between two frames, so that it does not meet half an update. */
  override command(name: string, ...args: unknown[]): void {
    if (isKitRound(this.round)) this.untilWaiting()
    super.command(name, ...args)
  }

  /** Swaps the state behind the pause menu, since resuming is what draws a whole game afresh. */
  private jumpTo(state: State): void {
    const { steps, round } = this
    if (isKitRound(round)) {
      // It draws all in each frame anyway.
      this.handheld.inspector.write(STATE, withChanges(round, state))
      return
    }
    this.pause()
    this.handheld.inspector.write(STATE, state as unknown as Fields)
    this.comparison?.adoptNextState()
    this.resume()
    this.steps = steps
  }

  /** In the pause menu, the pause key would resume. */
  pause(): void {
    if (!MENUS.includes(this.status.screen)) this.tap("pause")
    this.settle()
  }

  /** From the top of the pause menu to the step in which the game's clock runs again. */
  resume(): void {
    this.hold("right", 3)
    this.until(() => ["playing", "start"].includes(this.status.screen))
    if (this.round.phase === Phase.Waiting) this.settle()
  }

  /** Picks rows of menus by the start of their text, one after the other. */
  choose(...labels: string[]): void {
    for (const label of labels) {
      for (let tries = 0; !this.sight.rows.some((row) => row.startsWith(`> ${label}`)); tries++) {
        if (tries > MOST_ROWS) throw new Error(`No row "${label}" in the menu ${JSON.stringify(this.sight.rows)}`)
        this.tap("down")
        this.untilWaiting()
      }
      this.tap("right")
      this.settle()
    }
  }

  /** Cuts the power, and waits for the first screen. */
  restart(): void {
    this.handheld.apply("restart")
    this.wait(`${BOOT_MS}ms`)
    this.handheld.boot()
  }

  /** From now on, fails as soon as the rules give another state in Node than on the runtime. */
  compareWithNode(): NodeComparison {
    this.comparison = new NodeComparison(this.handheld, rulesOf(this.subject) as unknown as Rules<GameState>)
    return this.comparison
  }
}

/** Boots a handheld, and goes through its menus to a game's start screen. */
export function playBytecode<State extends GameState, Extra>(
  build: Build,
  subject: Subject<State, Extra>,
  { options: chosen, ...setup }: Start & Partial<Setup> = {},
): BytecodePlay<State, Extra> {
  const game = build.games.find(({ name }) => name === subject.name)
  if (!game)
    throw new Error(`This build has no game ${subject.name}; it has ${build.games.map(({ name }) => name).join(", ")}`)
  const options = optionNumbers(game.name, game.options, chosen)
  const play = new BytecodePlay(subject, new Handheld(build, setup))
  play.handheld.apply(`seed-${play.handheld.setup.seed}`)
  play.wait(`${BOOT_MS}ms`)
  play.handheld.boot()
  if (play.handheld.inspector.read<{ name: string }>("activeGame").name !== subject.name) {
    play.pause()
    play.choose("Games", subject.name)
  }
  if (options.some(Boolean)) {
    play.pause()
    play.choose("Options")
    for (const value of options) play.tap(...Array(value).fill("right"), "down")
    play.tap("left")
    play.settle()
    play.tap("left")
    play.settle()
  }
  play.handheld.apply("seed-free")
  play.steps = 0
  return play
}
