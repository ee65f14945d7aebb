import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { Playback } from "../../sim/core/playback"
import { parseReplay } from "../../sim/core/replay"
import { loadBuild } from "../../tools/load-build"
import { soak } from "../../tools/soak/soak"
import { allStarters } from "../../tools/soak/starters"
import { scratch } from "../support/cli"

test("a virtual hour of the monkey breaks no invariant", async () => {
  // A failure's replay stays in the working folder.
  const { screens, powerCycles } = await soak(loadBuild(), { seed: 1, minutes: 61, folder: "." })
  expect(screens.size).toBeAbove(20)
  expect(powerCycles).toBeAbove(3)
})

test("nor does half an hour of it among the starters", async () => {
  const { screens } = await soak(allStarters(), { seed: 1, minutes: 31, folder: ".", takesTurns: true })
  // Runner's turn is the minute under GC stress, in which it is never idle enough to be looked at.
  for (const game of ["Comet", "Platformer", "Sokoban"]) expect(screens.get(`${game}: playing`)).toBeAbove(100)
})

test("a failure writes a replay that leads to it", async () => {
  const folder = scratch()
  const bytecode = Buffer.from(loadBuild().bytecode)
  // The command that darkens the panel becomes one that no chip has.
  bytecode[bytecode.indexOf(Buffer.from("00e3ae", "hex")) + 2] = 0xff
  const broken = { ...loadBuild(), bytecode }
  await expect(soak(broken, { seed: 1, minutes: 1, folder })).rejects.toThrow(/unknown command 0xff\nThe run is in/)
  const replay = parseReplay(readFileSync(join(folder, readdirSync(folder)[0])))
  expect(() => new Playback(broken, replay).runTo(replay.end)).toThrow(/unknown command 0xff/)
})
