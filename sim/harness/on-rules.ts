import { startGameClock } from "../../src/console/game-clock"
import { createKeypad } from "../../src/console/keypad"
import { Action } from "../../src/shell/input"
import type { GameState } from "../../src/shell/rules"
import { KEY_NAMES } from "../core/controls"
import { STEP_MS } from "../core/handheld"
import { Play } from "./play"
import { optionNumbers, type Start } from "./start"
import { copyOf, rulesOf, type Subject } from "./subject"

/** Plays the pure rules in Node, on the firmware's own keypad and game clock. There are no menus: a pause is over at once. */
export function playRules<State extends GameState, Extra>(
  subject: Subject<State, Extra>,
  { seed = 1, options }: Start = {},
  optionLines?: string,
): Play<State, Extra> {
  const rules = rulesOf(subject)
  let state = rules.create(Buffer.concat([Buffer.from(optionNumbers(subject.name, optionLines, options))], 8), seed)
  let now = 0
  let clock = startGameClock(rules, state, now)
  let closed = 0
  const keypad = createKeypad((key, action, at) => {
    clock.key(key, action, at)
    if (action === Action.Pause) clock = startGameClock(rules, state, now)
  })
  return new Play(subject, {
    step: () => {
      // As on a board, a key comes before a tick that is due as it is read.
      const tickUpTo = (time: number): void => {
        while (clock.dueAt() <= time) clock.tick()
      }
      tickUpTo(now - STEP_MS / 2)
      keypad.read(closed, now)
      tickUpTo(now)
      now += STEP_MS
    },
    setKey: (key, down) => {
      const bit = 1 << KEY_NAMES.indexOf(key)
      closed = down ? closed | bit : closed & ~bit
    },
    read: () => copyOf(state),
    write: (changed) => {
      state = changed
      clock = startGameClock(rules, state, now)
    },
  })
}
