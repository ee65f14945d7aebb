import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { ROOT } from "../../tools/paths"
import { started } from "./support"

const MAPS = join(ROOT, "starters/sokoban/maps")
const ROOMS = readdirSync(MAPS)
  .filter((name) => name.startsWith("room"))
  .map((name) => readFileSync(join(MAPS, name), "utf8"))

/** The fewest keys that solve a room, by a search of all its positions. */
function solve(room) {
  const row = room.indexOf("\n") + 1
  const ways = Object.entries({ up: -row, down: row, left: -1, right: 1 })
  const queue = [{ keeper: room.indexOf("K"), crates: [...room.matchAll(/C/g)].map(({ index }) => index), keys: [] }]
  const seen = new Set()
  for (const { keeper, crates, keys } of queue) {
    if (crates.every((crate) => room[crate] === "x")) return keys
    for (const [key, step] of ways) {
      const next = keeper + step
      const moved = crates.map((crate) => (crate === next ? crate + step : crate)).sort()
      const isBlocked = [next, ...moved].some((at) => room[at] === "#") || new Set(moved).size < moved.length
      if (isBlocked || seen.has(`${next} ${moved}`)) continue
      seen.add(`${next} ${moved}`)
      queue.push({ keeper: next, crates: moved, keys: [...keys, key] })
    }
  }
  throw new Error(`This room cannot be solved:\n${room}`)
}

const SOLUTIONS = ROOMS.map(solve)

test("each room takes more steps than the one before", () => {
  const steps = SOLUTIONS.map((keys) => keys.length)
  expect(steps).toEqual([...new Set(steps)].sort((a, b) => a - b))
})

test("every room can be solved with the arrows, and the last one wins the round", () => {
  const play = started("sokoban")
  for (const [room, keys] of SOLUTIONS.entries()) {
    play.until((state) => state.room === room)
    const { score } = play.state
    play.tap(...keys)
    play.until((state) => state.cheerFor > 0, { within: "100ms" })
    expect(play.state.steps).toBe(keys.length)
    // Even the shortest way must earn more than the least, or short ways would not count.
    expect(play.state.score - score).toBeAbove(20)
  }
  play.wait("2s")
  expect(play.sight.status).toContain("All tidy!")
})
