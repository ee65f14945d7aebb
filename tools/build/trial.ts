import { runInNewContext } from "node:vm"
import type { Layout } from "../../sim/core/build"
import { kindOf } from "../../sim/core/migrate"
import { CHOICE_BYTES } from "../../src/console/saves/record-format"
import { Key } from "../../src/hardware/keys"
import { Action } from "../../src/shell/input"
import { randomBelow } from "../../src/shell/random"
import { type GameState, Phase, sendKey, sendTick } from "../../src/shell/rules"
import type { Manifest } from "./game-list"

// The build plays each game's rules at random, since a fraction or a new field may only come with play.

const STEPS = 800
const STEPS_A_ROUND = 150
const KEYS = [Key.Up, Key.Right, Key.Down, Key.Left, Key.A, Key.B]
/** A trial takes some ms. */
const ENDLESS_MS = 5000
const ENDLESS = "rules.tick, key or create never returns; look for an endless loop"
const BY_CHANCE = "rules.tick, key or create does not repeat with one seed, so no server can score it; use randomBelow"

function faultOfState(state: GameState, layout: Layout, tables: number): string | undefined {
  for (const [field, value] of Object.entries(state)) {
    const kind = kindOf(value)
    const shown = Array.isArray(value) ? "an array" : typeof value === "object" ? "an object" : JSON.stringify(value)
    if (kind === undefined)
      return `state.${field} is ${shown}; a state holds only 32-bit integers, booleans and Buffers`
    if (kind !== layout[field]) return `state.${field} must keep its kind and its length, and be there from create on`
  }
  return state.table < tables ? undefined : `state.table is ${state.table}, but tables names only ${tables}`
}

function tapOrHold(rules: Manifest["rules"], state: GameState, key: Key, mayHold: boolean): void {
  const isHeld = state.held & (1 << key)
  if (!isHeld) sendKey(rules, state, state.time, key, Action.Press)
  if (!isHeld && mayHold) return
  for (const action of [Action.Release, Action.Click]) sendKey(rules, state, state.time, key, action)
}

/** Returns the first fault, or else the state at the end of each round. */
function play(manifest: Manifest, layout: Layout): { fault?: string; ends?: string } {
  const { rules } = manifest
  const tables = String(manifest.tables ?? "").split("|").length
  const valueCounts = String(manifest.options ?? "")
    .split("\n")
    .map((line) => Math.max(1, line.split("|").length - 1))
  const chance = { seed: 1 }
  let ends = ""
  for (let round = 0, stepsLeft = STEPS; stepsLeft > 0; round++) {
    const options = Buffer.alloc(CHOICE_BYTES)
    if (round) options.set(valueCounts.map((count) => randomBelow(chance, count)))
    const state = rules.create(options, round)
    for (let step = 0; step < STEPS_A_ROUND && stepsLeft-- > 0; step++) {
      const fault = faultOfState(state, layout, tables)
      if (fault) return { fault }
      if (state.phase > Phase.Playing) break
      if (state.phase === Phase.Playing && randomBelow(chance, 3)) sendTick(rules, state)
      else tapOrHold(rules, state, KEYS[randomBelow(chance, KEYS.length)], randomBelow(chance, 2) > 0)
    }
    ends += JSON.stringify(state)
  }
  return { ends }
}

type Findings = { layout: Layout; fault?: string }

function tryOut(manifest: Manifest): Findings {
  const fields = Object.entries(manifest.rules.create(Buffer.alloc(CHOICE_BYTES), 1))
  const layout = Object.fromEntries(fields.map(([field, value]) => [field, kindOf(value) ?? "number"]))
  const { fault, ends } = play(manifest, layout)
  const differs = !fault && manifest.ranked && play(manifest, layout).ends !== ends
  return { layout, fault: differs ? BY_CHANCE : fault }
}

/** The fields of a game's state, and what is wrong with its rules, if anything. */
export function runTrial(manifest: Manifest): Findings {
  try {
    return runInNewContext("run()", { run: () => tryOut(manifest) }, { timeout: ENDLESS_MS })
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    return {
      layout: {},
      fault: code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? ENDLESS : `its rules failed in Node: ${message}`,
    }
  }
}
