import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { FirmwarePanic, Handheld } from "../../../sim/core/handheld"
import { LiveHandheld } from "../../../sim/core/live"
import { snake } from "../../../sim/harness/games/snake"
import { compile } from "../../../tools/build/firmware"
import { loadBuild } from "../../../tools/load-build"
import { ROOT } from "../../../tools/paths"
import { scratch } from "../../support/cli"
import { onBytecode } from "../../support/play"

function passesOf(seed, look = () => {}) {
  const play = onBytecode(snake, { seed })
  const passes = []
  play.handheld.onPass = (pass) => passes.push(pass)
  for (const key of ["up", "left", "right", "pause"]) {
    play.hold(key, "400ms")
    look(play.handheld.inspector)
  }
  return { passes, food: play.state.food }
}

test("it runs the bytecode that the stock compiler wrote", () => {
  expect(loadBuild().bytecode.equals(readFileSync(join(ROOT, ".devicescript/bin/bytecode.devs")))).toBe(true)
})

test("a seed fixes everything, and looking inside changes nothing", () => {
  expect(passesOf(1, (inspector) => [inspector.heap(), inspector.callStack()])).toEqual(passesOf(1))
  expect(new Set([1, 2, 3, 4].map((seed) => passesOf(seed).food)).size).toBeAbove(2)
})

test("bus and instruction time are charged to the clock, and a long pass delays the next", () => {
  const { passes } = passesOf(1)
  for (const { ms, instructions, bytes } of passes) expect(ms).toBeCloseTo(instructions / 160_000 + (bytes * 9) / 400)
  const long = passes.findIndex(({ ms }) => ms > 10)
  expect(passes[long + 1].start).toBeCloseTo(passes[long].start + passes[long].ms)
})

test("a panic shows its TypeScript source line", async () => {
  const folder = scratch()
  mkdirSync(join(folder, "src"))
  writeFileSync(join(folder, "devsconfig.json"), "{}")
  writeFileSync(join(folder, "src/main.ts"), "function overrun() {\n  Buffer.alloc(1)[5] = 1\n}\noverrun()\n")
  const handheld = new Handheld({ ...loadBuild(), ...(await compile(folder)) })
  let panic = new Error("no panic")
  try {
    handheld.run(2000)
  } catch (error) {
    panic = error
  }
  expect(panic).toBeInstanceOf(FirmwarePanic)
  expect(panic.message).toMatch(/RangeError[\s\S]*at overrun, src\/main\.ts:2: Buffer\.alloc\(1\)\[5\] = 1/)
})

describe("in real time", () => {
  function eventsOf(deeds) {
    const live = new LiveHandheld(new Handheld(loadBuild()), () => {})
    for (let ms = 0; ms < 1000; ms += 10) {
      deeds[ms]?.(live)
      live.step()
    }
    return live.handheld.events.join(" ")
  }
  const tap = (live) => live.tap("up")

  test("without releases, a key is a 40 ms tap, and repeats under 100 ms apart are one hold", () => {
    expect(eventsOf({ 0: tap, 100: tap })).toBe("0,+up 40,-up 100,+up 140,-up")
    expect(eventsOf({ 0: tap, 30: tap, 120: tap, 210: tap })).toBe("0,+up 310,-up")
  })

  test("a press and release within one step is still seen", () => {
    expect(eventsOf({ 0: (live) => [live.press("up"), live.release("up")] })).toBe("0,+up 40,-up")
  })

  test.each([
    ["snake.o", ["Options", "Maze"], "0s"],
    ["system", ["System", "Sound"], "0s"],
    ["system", ["System", "Sound", "Erase all"], "130s"],
  ])("putting it down saves %s, from %j after %s", (key, rows, idle) => {
    const play = onBytecode(snake)
    const kept = {}
    const live = new LiveHandheld(play.handheld, (changed) => Object.assign(kept, changed))
    play.pause()
    play.choose(...rows)
    play.wait(idle)
    live.putDown()
    expect(Object.keys(kept)).toEqual([key])
  })

  test("after a stall of the host, the game does not rush to catch up", () => {
    const live = new LiveHandheld(new Handheld(loadBuild()), () => {})
    for (const now of [0, 55, 60_000]) live.catchUp(now)
    expect(live.handheld.time).toBe(150)
  })
})
