import { Action, createInput } from "../../src/shell/input"
import { type GameState, Phase, sendKey, sendTick } from "../../src/shell/rules"
import { KEY_NAMES, type KeyName } from "../core/controls"
import { STEP_MS } from "../core/handheld"
import { Play } from "./play"
import { copyOf, type Subject } from "./subject"

export interface Start {
  seed?: number
  /** For each of the game's options, the number of its value; 0 is the default. */
  options?: number[]
}

/** Plays the pure rules in Node, through the firmware's own input layer. There are no menus: pausing does nothing. */
export function playRules<State extends GameState, Extra>(
  subject: Subject<State, Extra>,
  { seed = 1, options = [] }: Start = {},
): Play<State, Extra> {
  const { rules } = subject
  let state = rules.create(Buffer.concat([Buffer.from(options)], 8), seed)
  let now = 0
  let gameTime = 0
  let frozen = false
  const closed = new Set<KeyName>()
  const changes: [KeyName, boolean][] = []
  const input = createInput((key, action) => {
    if (action >= Action.Freeze) frozen = action === Action.Freeze
    if (state.phase <= Phase.Playing) sendKey(rules, state, Math.min(gameTime, state.due), key, action)
  })
  return new Play(subject, {
    step: () => {
      for (const [key, down] of changes.splice(0)) input.contact(KEY_NAMES.indexOf(key), down, now)
      input.poll(now)
      while (state.phase === Phase.Playing && !frozen && state.due <= gameTime) sendTick(rules, state)
      now += STEP_MS
      if (state.phase === Phase.Playing && !frozen) gameTime += STEP_MS
    },
    setKey: (key, down) => {
      if (down === closed.has(key)) return
      changes.push([key, down])
      if (down) closed.add(key)
      else closed.delete(key)
    },
    read: () => copyOf(state),
    write: (changed) => {
      state = changed
      gameTime = state.time
    },
  })
}
