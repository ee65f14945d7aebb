import { expect, test } from "vitest"
import { Keeper } from "../../../sim/core/keeper"
import { snake } from "../../../sim/harness/games/snake"
import { BytecodePlay } from "../../../sim/harness/on-bytecode"
import { loadBuild } from "../../../tools/load-build"
import { dieWith } from "../../games/snake/positions"
import { onBytecode } from "../../support/play"

/** `withNotes` false is as bad as it gets: neither window hears of the other. */
function twoWindows(withNotes) {
  const stored = { saves: {}, note: "" }
  const shelf = {
    read: () => stored.saves,
    write: (saves) => {
      if (stored.isFull) throw new Error("full")
      stored.saves = saves
    },
    readNote: () => stored.note,
    writeNote: (note) => withNotes && Object.assign(stored, { note }),
    isGone: () => false,
  }
  const keepers = ["one", "two"].map((name) => new Keeper(loadBuild(), {}, shelf, name))
  const use = (index) => {
    keepers[index].ask(0)
    for (const keeper of [...keepers, ...keepers]) keeper.poll(0)
    const play = new BytecodePlay(snake, keepers[index].live.handheld)
    play.wait("1s")
    return play
  }
  use(0)
  use(1)
  return { stored, keepers, use, afresh: () => onBytecode(snake, { saves: stored.saves }) }
}

test.each([true, false])("scores from two windows are all kept (with notes: %s)", (withNotes) => {
  const { use, afresh } = twoWindows(withNotes)
  dieWith(use(0), 20)
  dieWith(use(1), 5)
  const play = afresh()
  play.pause()
  play.choose("Scores")
  expect(play.sight.rows.slice(0, 3)).toEqual(["1. 20", "2. 5", "3. -"])
})

test.each([true, false])("one window undoes neither a setting nor Erase all (with notes: %s)", (withNotes) => {
  const { use, afresh } = twoWindows(withNotes)
  const first = use(0)
  dieWith(first, 20)
  first.wait("1s")
  first.pause()
  first.choose("System", "Erase all", "Yes")
  first.wait("1s")
  first.tap("right")
  first.settle()
  first.choose("System", "Brightness")
  dieWith(use(1), 5)
  const play = afresh()
  expect([play.sight.status, play.handheld.bus.panel.contrast]).toEqual([expect.stringMatching(/Best 5/), 0xff])
})

function scoresIn(play) {
  play.pause()
  play.choose("Scores")
  return play.sight.rows.slice(0, 2)
}

test.each([
  [
    "Erase all",
    (play) => [play.pause(), play.choose("System", "Erase all", "Yes"), play.restart()],
    () => {},
    ["1. 5", "2. -"],
  ],
  ["a reload", () => {}, (keeper) => keeper.reload(), ["1. 20", "2. 5"]],
])("a score and %s while the disk is full are kept once there is room", (_, before, after, scores) => {
  const { stored, keepers, use, afresh } = twoWindows(true)
  const play = use(0)
  dieWith(play, 20)
  play.restart()
  stored.isFull = true
  before(play)
  dieWith(play, 5)
  after(keepers[0])
  stored.isFull = false
  keepers[0].poll(5000)
  expect([keepers[0].fault, scoresIn(afresh())]).toEqual([undefined, scores])
})

test("a round that was kept while the clock stood still is gone once it has ended", () => {
  const { keepers, use, afresh } = twoWindows(true)
  const play = use(0)
  play.tap("up")
  keepers[0].live.isHalted = true
  keepers[0].putDown()
  expect(afresh().status.screen).toBe("pause menu")
  play.handheld.inspector.write("activeState", { ...play.state, cells: Buffer.alloc(384, 1) })
  play.until(() => play.status.screen === "end")
  keepers[0].letGo()
  expect(afresh().status.screen).toBe("start")
})
