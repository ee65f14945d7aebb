import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { programOf } from "../../../builder/link"
import { Handheld } from "../../../sim/core/handheld"
import { FirmwarePanic } from "../../../sim/core/panic"
import { snake } from "../../../sim/harness/games/snake"
import { loadCompiler } from "../../../tools/build/toolchain"
import { loadBuild } from "../../../tools/load-build"
import { devicescriptFile } from "../../../tools/paths"
import { onBytecode } from "../../support/play"
import { copyOfProject } from "../../support/project"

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

test("it runs the very code that `devs build` writes", () => {
  const cwd = copyOfProject()
  execFileSync("node", [devicescriptFile("devicescript"), "build"], {
    cwd,
    env: { ...process.env, NO_UPDATE_NOTIFIER: "1" },
  })
  // All but the header and the last section, in which the project has another name.
  const code = (bytecode) => bytecode.subarray(112, bytecode.lastIndexOf("DCFG"))
  expect(code(loadBuild().bytecode).equals(code(readFileSync(join(cwd, ".devicescript/bin/bytecode.devs"))))).toBe(true)
})

test("a seed fixes everything, and looking inside changes nothing", () => {
  expect(passesOf(1, (inspector) => [inspector.heap(), inspector.status])).toEqual(passesOf(1))
  expect(new Set([1, 2, 3, 4].map((seed) => passesOf(seed).food)).size).toBeAbove(2)
})

test("instructions, bus and flash are charged to the clock, and a long pass delays the next", () => {
  const { passes } = passesOf(1)
  const flashMs = passes.map(
    ({ ms, instructions, bytes, transactions }) => ms - instructions / 60_000 - (bytes * 9) / 400 - transactions * 0.1,
  )
  // The one save is two writes.
  expect(flashMs.filter((ms) => Math.abs(ms) > 1e-6)).toEqual([expect.closeTo(1.4)])
  const long = passes.findIndex(({ ms }) => ms > 10)
  expect(passes[long + 1].start).toBeCloseTo(passes[long].start + passes[long].ms)
})

test("a panic shows its TypeScript source line", async () => {
  const files = { "src/main.ts": "function overrun() {\n  Buffer.alloc(1)[5] = 1\n}\noverrun()\n" }
  const handheld = new Handheld({ ...loadBuild(), ...programOf(loadCompiler().compile("src/main.ts", files), []) })
  let panic = new Error("no panic")
  try {
    handheld.run(2000)
  } catch (error) {
    panic = error
  }
  expect(panic).toBeInstanceOf(FirmwarePanic)
  expect(panic.message).toMatch(/buffer write at 5[\s\S]*at src\/main\.ts:2: Buffer\.alloc\(1\)\[5\] = 1/)
})
