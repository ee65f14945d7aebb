import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { scratch } from "../support/cli"
import { buildWith } from "../support/games"

const LONG_TUNE = "a-----------------------------e-----------------------------".repeat(9)

/** It scrolls eight lines over the field in every tick, which takes longer than the tick. */
async function busyGame(sound, setup = {}, perLine = "await breathe()") {
  const folder = scratch()
  writeFileSync(
    join(folder, "index.ts"),
    `import { breathe } from "snake-handheld/src/shell/pace"
    import { baseState, type GameState } from "snake-handheld/src/shell/rules"
    import { fill, frame } from "snake-handheld/src/shell/screen"
    import { playTune } from "snake-handheld/src/shell/sound"
    function tick(state: GameState): void {
      state.due += 30
      state.report = 1
    }
    async function draw(state: GameState, everything: boolean): Promise<void> {
      const step = (state.time / 30) | 0
      fill(0, 16, 128, 48, 0)
      await breathe()
      for (let line = 0; line < 8; line++) {
        ${perLine}
        frame.drawLine((16 * line + step) % 128, 16, (16 * line + step + 40) % 128, 63, 1)
      }
      if (!everything) { ${sound} }
    }
    const rules = { create: (_: Buffer, seed: number) => baseState(seed, 0), key: () => {}, tick }
    export const game = { name: "Busy", id: "busy", version: 1, rules, draw, hint: () => "Busy\\n>", controls: "" }`,
  )
  const play = playBytecode(await buildWith([folder, "snake"]), { name: "Busy" }, setup)
  const notes = []
  play.handheld.onToneEnd = (tone, ms) => notes.push({ asked: tone.ms, ms, end: play.handheld.now })
  play.tap("right")
  return { play, notes }
}

test.each(
  [
    ["one long tune", `if (step === 2) playTune("${"aehm".repeat(200)}")`],
    ["a note in every tick", 'playTune("m")'],
  ].flatMap((each) => [52, 60].map((mips) => [...each, mips])),
)("a busy game with %s gives the watchdog no cause", async (_, sound, mips) => {
  const { play, notes } = await busyGame(sound, { mips }, "")
  let longest = 0
  play.handheld.onPass = ({ wholeMs }) => (longest = Math.max(longest, wholeMs))
  play.wait("20s")
  expect(notes.length).toBeAbove(200)
  expect(longest).toBeAtMost(1500)
})

test.each([52, 60])("in a busy game at %i mips, a tune's last note ends in time, for a whole minute", async (mips) => {
  const { play, notes } = await busyGame('if (step % 17 === 0) playTune("m")', { mips })
  play.wait("60s")
  expect(notes.length).toBeAbove(90)
  const excess = notes.map(({ asked, ms }) => ms - asked).sort((a, b) => a - b)
  // The runtime gets one turn in each frame of 35 ms. Now and then it spends that on a message instead of the note.
  expect(excess[excess.length >> 1]).toBeBetween(0, 25)
  for (const ms of excess) expect(ms).toBeBetween(0, 75)
})

test("a long tune stops at the pause, and does not come back", async () => {
  const { play, notes } = await busyGame(`if (step === 2) playTune("${LONG_TUNE}")`)
  play.wait("2s")
  play.pause()
  const pausedAt = play.handheld.now
  play.choose("Games", "Snake")
  play.wait("5s")
  expect(notes.map(({ end }) => end < pausedAt)).toEqual([true, true])
})
