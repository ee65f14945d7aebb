import { finishThrow, goose, TWO_PEOPLE } from "../../../sim/harness/games/goose"
import { Key } from "../../../src/hardware/keys"
import { Action } from "../../../src/shell/input"
import { Phase, sendKey, sendTick } from "../../../src/shell/rules"

/** A game in which the first seat is about to throw. */
export function started(on, options = TWO_PEOPLE, seed = 1) {
  const play = on(goose, { options, seed })
  play.tap("up")
  play.wait("100ms")
  return play
}

export function throwDice(play, ...dice) {
  play.command("dice", ...dice)
  play.tap("up")
  finishThrow(play)
}

/** Plays a whole game without a clock, showing `watch` the state after each key and tick. */
export function runGame(options, seed, watch = (_state) => {}) {
  const { rules, params } = goose
  const state = rules.create(Buffer.from(options), seed)
  sendKey(rules, state, 0, Key.Up, Action.Click)
  for (let events = 0; state.phase === Phase.Playing && events < 50_000; events++) {
    if (state.due && params.awaitsPerson(state)) {
      for (const action of [Action.Press, Action.Click]) sendKey(rules, state, state.time, Key.Up, action)
    } else sendTick(rules, state)
    watch(state)
  }
  return state
}
