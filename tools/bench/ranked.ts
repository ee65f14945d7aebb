import type { Build } from "../../sim/core/build"
import type { KeyName } from "../../sim/core/controls"
import { STEP_MS } from "../../sim/core/handheld"
import { CALM } from "../../sim/core/wifi"
import { BUDGET, type Figure, Meter, type Trial, worstOf } from "../../sim/harness/meter"
import type { SnakeState } from "../../src/games/snake/rules/state"
import { Arena, besideServer, type Racer } from "../online/arena"
import { repeatableSeeds } from "../online/seeds"
import { hintFigures, type TimedHint } from "./games/snake"

// A ranked round has the offline budgets, with a real server's pings and receipts arriving meanwhile.

/** In Blocks, fewer than the first piece lasts. */
const KEYS = 64
const SNAKE_BEAT_MS = 250

/** From the last sampling before a key until `shownAt` moves on. The wait after it leads to another phase of beat and link. */
async function timeKey(
  arena: Arena,
  { handheld }: Racer,
  key: KeyName,
  count: number,
  shownAt: () => number,
): Promise<number> {
  const { time: start, sampledAt } = handheld
  handheld.setKey(key, true)
  await arena.until(
    () => shownAt() > start && handheld.inspector.status.waiting,
    () => "The key showed nothing",
  )
  const ms = shownAt() - sampledAt
  handheld.setKey(key, false)
  await arena.wait(STEP_MS * (20 + (count % 7)))
  return ms
}

async function timeSnake(arena: Arena, racer: Racer): Promise<Figure[]> {
  const { handheld } = racer
  const state = (): SnakeState => handheld.inspector.read<SnakeState>("activeState")
  await racer.choose("Free round", "Press any arrow")
  await arena.wait(500)
  const start = handheld.time
  let { head } = state()
  await racer.tap("right")
  const errors: number[] = []
  // Straight on, until a meal would change the beat.
  while (errors.length < KEYS && state().score < 4) {
    await arena.until(
      () => state().head !== head && handheld.inspector.status.waiting,
      () => "The snake stands",
    )
    head = state().head
    const isMeal = state().report !== 1
    errors.push(isMeal ? 0 : Math.abs(handheld.bus.lastDataAt - start - (errors.length + 1) * SNAKE_BEAT_MS))
  }
  const isMoveDue = (): boolean => (handheld.time - start) % SNAKE_BEAT_MS === 0
  const hints: TimedHint[] = []
  for (let count = 0; count < 2 * KEYS; count++) {
    while (count >= KEYS && !isMoveDue()) await arena.wait(STEP_MS)
    const metMove = isMoveDue()
    const ms = await timeKey(arena, racer, count % 2 ? "other" : "left", count, () => handheld.bus.lastStatusAt)
    hints.push({ ms, metMove })
  }
  return [...hintFigures(hints), worstOf("a move's distance from its beat", errors, BUDGET.beatErrorMs)]
}

async function timeBlocks(arena: Arena, racer: Racer): Promise<Figure[]> {
  await racer.choose("Free round", "starts Blocks")
  await racer.tap("right")
  await arena.wait(500)
  const { bus, inspector } = racer.handheld
  const column = (): number => inspector.read<{ position: number }>("activeState").position >> 5
  let [shownColumn, shownAt] = [column(), 0]
  const shiftedAt = (): number => {
    if (inspector.status.waiting && column() !== shownColumn) [shownColumn, shownAt] = [column(), bus.lastDataAt]
    return shownAt
  }
  const shifts: number[] = []
  for (let count = 0; count < KEYS; count++)
    shifts.push(await timeKey(arena, racer, count % 2 ? "right" : "left", count, shiftedAt))
  return [worstOf("key to a shifted piece in Blocks", shifts, BUDGET.hintMs)]
}

export async function benchRanked(build: Build, trial: Trial): Promise<Figure[]> {
  const figures: Figure[] = []
  for (const [name, time] of [
    ["Snake", timeSnake],
    ["Blocks", timeBlocks],
  ] as const) {
    if (!build.games.some((game) => game.name === name)) continue
    await besideServer({ drawSeed: repeatableSeeds(trial.seed) }, async (server) => {
      const arena = new Arena(build, server)
      const racer = await arena.enter("Ann", trial, CALM, { name })
      const meter = new Meter(racer.handheld)
      figures.push(
        ...(await time(arena, racer)),
        ...meter.limits().map((each) => ({ ...each, name: `${each.name}, ${name}` })),
      )
    })
  }
  return figures
}
