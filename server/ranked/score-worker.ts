import { readFileSync } from "node:fs"
import workerpool from "workerpool"
import type { PreparedGame } from "../../builder/game"
import { fromJson } from "../../sim/core/build"
import { type Progress, Runner } from "../../sim/core/runner"
import { Request } from "../../src/scorer/requests"

// The far end of a `ScoringThread`: an instance of the runtime for each round.

/** A few ms of this machine's time. */
const SLICE = 2e6
/** For each ms that has passed. A board manages 60,000, so no round that a board can play runs out. */
const INSTRUCTIONS_A_MS = 100_000
/** What is not used is saved up only for as long as a handheld can keep its notes back. */
const MOST_SAVED = 60_000 * INSTRUCTIONS_A_MS

const runtime = new WebAssembly.Module(readFileSync(new URL("runtime.wasm", import.meta.url)))
const rounds = new Map<number, { runner: Runner; elapsedMs: number }>()

function roundOf(id: number): NonNullable<ReturnType<typeof rounds.get>> {
  const round = rounds.get(id)
  if (!round) throw new Error("Its scoring was lost.")
  return round
}

/** Undefined while there is more to do. */
function goOn(id: number): Progress | undefined {
  const { runner } = roundOf(id)
  try {
    return runner.runSlice(SLICE) ? runner.progress : undefined
  } catch (error) {
    throw new Error((error as Error).message)
  }
}

function start(id: number, prepared: string, options: Uint8Array, seed: number): Progress | undefined {
  const runner = new Runner(runtime, fromJson<PreparedGame>(prepared).runner).ask(Request.Begin, seed, options)
  rounds.set(id, { runner, elapsedMs: 0 })
  return goOn(id)
}

function take(id: number, notes: Uint8Array, elapsedMs: number): Progress | undefined {
  const round = roundOf(id)
  const { runner } = round
  runner.allowance = Math.min(MOST_SAVED, runner.allowance + (elapsedMs - round.elapsedMs) * INSTRUCTIONS_A_MS)
  round.elapsedMs = elapsedMs
  runner.ask(Request.Notes, elapsedMs, notes)
  return goOn(id)
}

workerpool.worker({
  start,
  take,
  goOn,
  readState: (id: number) => roundOf(id).runner.inspector.read("hostedState"),
  close: (id: number) => rounds.delete(id),
})
