import type { Layout } from "../../sim/core/build"
import { kindOf, sizeOf } from "../../sim/core/migrate"
import { CHOICE_BYTES, HEADER_BYTES, MAX_PIECES, PIECE_BYTES } from "../../src/console/saves/record-format"
import { Key } from "../../src/hardware/keys"
import { Action } from "../../src/shell/input"
import { randomBelow } from "../../src/shell/random"
import { baseState, type GameState, Phase, sendKey, sendTick } from "../../src/shell/rules"
import { gameError } from "./game-error"
import type { ListedGame } from "./game-list"

const MAX_NAME = 16
const MAX_TABLES = 8
const MAX_CONTROL_LINES = 6
const MAX_VALUES = 255
export const MAX_STATE_BYTES = MAX_PIECES * PIECE_BYTES - HEADER_BYTES
const TRIAL_ROUNDS = 4
const TRIAL_STEPS = 150
const TRIAL_KEYS = [Key.Up, Key.Right, Key.Down, Key.Left, Key.A, Key.B]

function faultOfManifest({ manifest }: ListedGame, others: ListedGame[]): string | undefined {
  const { name, id, version } = manifest
  const lines = (field: string, separator: string): string[] => String(manifest[field] ?? "").split(separator)
  const twin = others.find((other) => other.manifest.id === id)
  if (!name || name.length > MAX_NAME) return `name must have 1 to ${MAX_NAME} characters`
  if (!/^[\w-]{1,8}$/.test(id)) return `id must be 1 to 8 letters or digits, and "${id}" is not`
  if (twin) return `id "${id}" is already that of ${twin.manifest.name}, whose saves it would destroy`
  if (!(Number.isInteger(version) && version >= 1 && version <= 255))
    return "version must be a whole number from 1 to 255"
  if (lines("controls", "\n").length > MAX_CONTROL_LINES) return `controls may have ${MAX_CONTROL_LINES} lines`
  if (lines("tables", "|").length > MAX_TABLES) return `tables may name ${MAX_TABLES} tables`
  if (manifest.open && !manifest.close) return "close must let go of what open made"
  if (manifest.options === undefined) return undefined
  const options = lines("options", "\n")
  if (options.length > CHOICE_BYTES) return `options may have ${CHOICE_BYTES} lines`
  const bad = options.find((line) => !new RegExp(`^[^|]+(\\|[^|]+){1,${MAX_VALUES}}$`).test(line))
  return bad === undefined ? undefined : `options has the line "${bad}", which is not of the form Name|default|other`
}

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

/** Plays a few rounds at random, since a fraction or a new field may only come with play. */
function faultInPlay({ manifest }: ListedGame, layout: Layout): string | undefined {
  const { rules } = manifest
  const tables = String(manifest.tables ?? "").split("|").length
  const valueCounts = String(manifest.options ?? "")
    .split("\n")
    .map((line) => Math.max(1, line.split("|").length - 1))
  const chance = { seed: 1 }
  for (let round = 0; round < TRIAL_ROUNDS; round++) {
    const options = Buffer.alloc(CHOICE_BYTES)
    if (round) options.set(valueCounts.map((count) => randomBelow(chance, count)))
    const state = rules.create(options, round)
    for (let step = 0; step < TRIAL_STEPS; step++) {
      const fault = faultOfState(state, layout, tables)
      if (fault) return fault
      if (state.phase > Phase.Playing) break
      if (state.phase === Phase.Playing && randomBelow(chance, 3)) sendTick(rules, state)
      else {
        const key = TRIAL_KEYS[randomBelow(chance, TRIAL_KEYS.length)]
        for (const action of [Action.Press, Action.Release, Action.Click])
          sendKey(rules, state, state.time, key, action)
      }
    }
  }
  return undefined
}

/** Throws at the first fault, naming the game and the field. Returns the fields that a paused round stores. */
export function checkGame(game: ListedGame, others: ListedGame[]): Layout {
  const refuse = (fault: string | undefined): void => {
    if (fault) throw gameError(game, fault)
  }
  refuse(faultOfManifest(game, others))
  const { rules } = game.manifest
  let layout: Layout
  let fault: string | undefined
  try {
    const fields = Object.entries(rules.create(Buffer.alloc(CHOICE_BYTES), 1))
    layout = Object.fromEntries(fields.map(([field, value]) => [field, kindOf(value) ?? "number"]))
    fault = faultInPlay(game, layout)
  } catch (error) {
    throw gameError(game, `its rules failed in Node: ${(error as Error).message}`)
  }
  refuse(fault)
  const missing = Object.keys(baseState(0, 0)).find((field) => !(field in layout))
  refuse(missing && `state.${missing} is missing; begin the state with baseState`)
  for (const field of rules.derived?.split(" ") ?? []) {
    refuse(field in layout ? undefined : `rules.derived names "${field}", which the state lacks`)
    delete layout[field]
  }
  refuse(
    sizeOf(layout) > MAX_STATE_BYTES
      ? `its state has ${sizeOf(layout)} bytes, and a save holds ${MAX_STATE_BYTES}`
      : undefined,
  )
  return layout
}
