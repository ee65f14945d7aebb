import { expect, test } from "vitest"
import { Keeper } from "../../../sim/core/keeper"
import { mergeImported } from "../../../sim/core/merge"
import { readRecord, withRecord } from "../../../sim/core/records"
import { prepareExport } from "../../../sim/core/saves-text"
import { snake } from "../../../sim/harness/games/snake"
import { BytecodePlay } from "../../../sim/harness/on-bytecode"
import { randomBelow } from "../../../src/shell/random"
import { loadBuild } from "../../../tools/load-build"
import { dieWith } from "../../games/snake/positions"

// Two windows play, rewind, import, export and reload at random, on storage that fails now and then. Each new score
// is higher than all before it, so that the loss of any shows in the table at once.

const STEPS = 60
const build = loadBuild()
const tableIn = (saves) => [...new Int32Array(readRecord(saves, "snake.r")?.data.slice(0, 20).buffer)].filter(Boolean)
const fileWith = (score) =>
  withRecord({}, "snake.r", { version: 1, data: new Uint8Array(Int32Array.of(score, ...Array(39).fill(0)).buffer) })

test.each([1, 2, 3, 4, 5, 6])("no record is lost, and a refused action changes nothing (seed %i)", (seed) => {
  const chance = { seed }
  const pick = (list) => list[randomBelow(chance, list.length)]
  const storage = { saves: {}, note: "", isFull: false }
  const writing = (field) => (value) => {
    if (storage.isFull) throw new Error("full")
    storage[field] = value
  }
  const shelf = {
    read: () => storage.saves,
    write: writing("saves"),
    readNote: () => storage.note,
    writeNote: writing("note"),
    isGone: () => false,
  }
  let now = 0
  let opened = 0
  const open = () => new Keeper(build, { seed }, shelf, `window ${++opened}`)
  const windows = [open(), open()]
  const records = []
  let lastScore = 0
  const best = () => records.toReversed().slice(0, 5)

  function letTimePass() {
    for (let round = 0; round < 3; round++) {
      now += 2000
      for (const keeper of windows) keeper.poll(now)
    }
  }

  function take(keeper) {
    keeper.ask(now)
    letTimePass()
  }

  function playIn(keeper) {
    take(keeper)
    keeper.leavePast()
    keeper.live.isHalted = false
    letTimePass()
    const { handheld, rewinder } = keeper.live
    handheld.beforeStep = () => rewinder.showsPast || rewinder.record()
    const play = new BytecodePlay(snake, handheld)
    play.wait("1s")
    if (play.status.screen === "end") play.tap("right")
    play.settle()
    return play
  }

  const deeds = {
    die(keeper) {
      const play = playIn(keeper)
      if (play.status.screen === "start") play.tap("up")
      if (!keeper.isRewound && !storage.isFull)
        expect(play.handheld.saves["snake.r"] && tableIn(play.handheld.saves)[0]).toBe(best()[0])
      dieWith(play, ++lastScore)
      if (!keeper.isRewound) records.push(lastScore)
      play.wait("2s")
    },
    steer: (keeper) => playIn(keeper).tap("up", "left"),
    rewind(keeper) {
      take(keeper)
      keeper.seek(keeper.live.rewinder.earliest)
    },
    blur: (keeper) => keeper.putDown(),
    backToSaved: (keeper) => keeper.place === "here" && keeper.reload(),
    import(keeper) {
      if (storage.isFull) return expect(() => keeper.import(fileWith(++lastScore))).toThrow("full")
      keeper.import(fileWith(++lastScore))
      records.push(lastScore)
    },
    importDamaged(keeper) {
      const before = [storage.saves, keeper.live, keeper.live?.handheld.time]
      expect(() => keeper.import({ "snake.r": "00" })).toThrow("damaged")
      expect([storage.saves, keeper.live, keeper.live?.handheld.time]).toEqual(before)
    },
    export(keeper) {
      if (!records.length || windows.some((other) => other !== keeper && other.fault)) return
      keeper.putDown()
      expect(tableIn(mergeImported(build.games, {}, prepareExport(keeper.saves).saves))).toEqual(best())
    },
    reloadPage(keeper) {
      // The page would warn first.
      if (storage.isFull) return
      keeper.letGo()
      windows[windows.indexOf(keeper)] = open()
    },
    fillOrFree() {
      storage.isFull = !storage.isFull && randomBelow(chance, 3) > 0
    },
  }

  const story = []
  for (let step = 0; step < STEPS; step++) {
    const [name, window] = [pick(["die", "die", "fillOrFree", ...Object.keys(deeds)]), pick([0, 0, 1])]
    story.push(`${name} ${window}`)
    deeds[name](windows[window])
    letTimePass()
    if (!storage.isFull) expect(tableIn(storage.saves), story.join(", ")).toEqual(best())
  }
  expect(records.length).toBeAbove(3)
})
