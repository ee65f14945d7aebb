import { deepStrictEqual } from "node:assert"
import { Action } from "../../src/shell/input"
import { type GameState, type Rules, sendKey, sendTick } from "../../src/shell/rules"
import type { Handheld } from "../core/handheld"
import { copyOf } from "./subject"

/**
 * Repeats in Node each call that the firmware makes to a game's rules, and throws as soon as the
 * two states differ.
 */
export class NodeComparison {
  /** How many times the states were compared. */
  checks = 0
  private state: GameState | undefined

  constructor(
    private readonly handheld: Handheld,
    private readonly rules: Rules<GameState>,
  ) {
    handheld.trace((isCall) => {
      if (isCall) this.follow()
    })
  }

  /** The firmware's state was changed by other means than its rules. */
  adoptNextState(): void {
    this.state = undefined
  }

  private follow(): void {
    const { name, source, argument } = this.handheld.inspector.pendingCall()
    if (name === this.rules.create.name) {
      this.state = this.rules.create(Buffer.from(argument(0) as Uint8Array), argument(1) as number)
    } else if (name === "restoreState") this.adoptNextState()
    else if (name === "sendKey" && source().startsWith("src/shell/")) {
      // The pause gesture has put the state back.
      if (argument(4) === Action.Pause) this.adoptNextState()
      const state = this.compareWith(argument(1))
      const { report } = state
      sendKey(this.rules, state, argument(2) as number, argument(3) as number, argument(4) as number)
      // The game clock adds it to that of the release.
      if (argument(4) === Action.Click) state.report |= report
    } else if (name === "sendTick" && source().startsWith("src/shell/")) {
      sendTick(this.rules, this.compareWith(argument(1)))
    } else if (
      name &&
      this.handheld.inspector.currentFunction() === "showResult" &&
      source().startsWith("src/games/")
    ) {
      // A round calls its game to look at the state.
      this.compareWith(argument(0))
    }
  }

  /** Returns the state in Node. */
  private compareWith(firmwareState: unknown): GameState {
    const theirs = copyOf(firmwareState as GameState)
    this.state ??= theirs
    deepStrictEqual(theirs, this.state)
    this.checks++
    return this.state
  }
}
