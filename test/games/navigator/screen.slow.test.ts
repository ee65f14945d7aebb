import { describe, expect, test } from "vitest"
import { toText } from "../../../sim/core/picture"
import { navigator, playWithBot } from "../../../sim/harness/games/navigator"
import { door, HERE, locked, position, RIVAL, SECOND_RIVAL } from "../../../sim/harness/games/navigator/position"
import { Meter } from "../../../sim/harness/meter"
import { Page } from "../../../src/games/navigator/rules/controls"
import { enter } from "../../../src/games/navigator/rules/fight"
import { COLUMNS, ROOMS, setSide, Thing } from "../../../src/games/navigator/rules/house"
import { YOU } from "../../../src/games/navigator/rules/index"
import { ALL_WAYS, noteAt, remember } from "../../../src/games/navigator/rules/memory"
import { Heading, MOST_GOLD, View } from "../../../src/games/navigator/rules/seat-view"
import { Command, Field, Item, Mode, News, Stage } from "../../../src/games/navigator/rules/state"
import { COMMANDS, HEADINGS, NEWS } from "../../../src/games/navigator/rules/texts"
import { createWorld, recordOf, VIEW_BYTES, writeSeatView } from "../../../src/games/navigator/rules/world"
import { Key } from "../../../src/hardware/keys"
import { Phase } from "../../../src/shell/rules"
import { expectPicture, onBytecode } from "../../support/play"
import { doAction, playAt } from "./support"

const WIDEST_NAME = "WMWMWMWMWM"
const ITEMS = [1, 2, 3, 4, 5, Item.Flashlight]
const namesOf = (enumeration) => Object.values(enumeration).filter((name) => typeof name === "string")
const valuesOf = (enumeration) => namesOf(enumeration).map((name) => enumeration[name])

/** A server's view of a player who has the most of everything, with some bytes replaced. */
function widestView(bytes = {}) {
  const world = createWorld(1, 0, 100, 0)
  world.people.fill(1000, recordOf(0), recordOf(0) + Item.Flashlight + 1)
  world.people[recordOf(0) + Item.Gold] = 100_000
  const view = Buffer.alloc(VIEW_BYTES)
  writeSeatView(world, 0, view, [])
  view.write(WIDEST_NAME, View.Name)
  for (const at of [View.FoeWorth, View.NewsGold]) view.writeUInt16LE(MOST_GOLD, at)
  return Object.assign(view, bytes)
}

function show(play, view, page) {
  play.command("view", view, page)
  play.wait("100ms")
}

test.each([
  [HEADINGS, namesOf(Heading)],
  [NEWS, namesOf(News)],
  [COMMANDS, namesOf(Command).slice(0, Command.Leave + 1)],
])("table %# of texts has even rows, in the order of its enum", (table, names) => {
  const rows = table.split("\n").slice(1, -1)
  expect(rows.map((row) => /^\w+/.exec(row)[0])).toEqual(names)
  expect(new Set(rows.map((row) => row.length))).toEqual(new Set([47]))
})

describe("with the widest values", () => {
  const expectWhole = (play, bytes) => {
    show(play, widestView(bytes))
    expect(play.sight.status.replaceAll(" ", "")).toBe(play.state.hintText.replaceAll(" ", ""))
  }

  test("every heading fits", () => {
    const play = playAt({}, onBytecode)
    for (const heading of valuesOf(Heading)) {
      const namesKey = [Heading.LockedDoor, Heading.LockedChest, Heading.Unlockable].includes(heading)
      for (const key of namesKey ? ITEMS.slice(0, -1) : [0]) {
        expectWhole(play, { [View.Heading]: heading, [View.Ahead]: key && locked(Thing.Door, key) })
      }
    }
  })

  test("all news fits", () => {
    const play = playAt({}, onBytecode)
    const aboutItems = [News.Needs, News.Locked, News.Unlocked, News.Bought, News.Sold, News.Found]
    for (const news of valuesOf(News)) {
      for (const item of aboutItems.includes(news) ? ITEMS : [0]) {
        const gold = item && { [View.NewsGold]: news === News.Found ? 9 : 0, [View.NewsGold + 1]: 0 }
        expectWhole(play, { [View.News]: news, [View.NewsItem]: item, ...gold })
      }
    }
  })

  test("the inventory and the dashboard fit", () => {
    const play = playAt({}, onBytecode)
    show(play, widestView({ [View.News]: News.Worth }), Page.Inventory)
    expect([play.sight.line(56, 11, 88), play.sight.line(24, 99, 120)]).toEqual(["Flashlight 99", "9999"])
    return expectPicture(play, "navigator-widest-inventory")
  })

  test("a fight fits", () => {
    const play = playAt({}, onBytecode)
    const hands = { [View.Hand]: Command.Scissors, [View.FoeHand]: Command.Scissors }
    show(play, widestView({ [View.Mode]: Mode.Fighting, [View.Heading]: Heading.Fighting, ...hands }))
    expect([16, 56].map((y) => play.sight.line(y, 0, 88))).toEqual([`You ${WIDEST_NAME}`, "scissors scissors"])
    expect([play.sight.line(24, 0, 27), play.sight.line(24, 59, 88)]).toEqual(["9999", "9999"])
    return expectPicture(play, "navigator-widest-fight")
  })
})

describe("the maps", () => {
  function onTheMap() {
    const state = position()
    for (let room = ROOMS - 1; room >= 0; room--) {
      state.people[YOU + Field.Room] = room
      remember(state, YOU, ALL_WAYS)
    }
    state.occupants.fill(0)
    const play = onBytecode(navigator)
    play.command("position", state)
    doAction(play, Command.Map)
    play.wait("150ms")
    return play
  }

  test("have all four outer walls", () => {
    const pixels = onTheMap().handheld.pixels()
    const isLit = (left, top, right, bottom) => {
      for (let x = left; x <= right; x++) for (let y = top; y <= bottom; y++) if (!pixels[y * 128 + x]) return false
      return true
    }
    for (const [left, top, right] of [
      [7, 16, 79],
      [91, 39, 127],
    ]) {
      const walls = [
        isLit(left, top, right, top),
        isLit(right, top, right, 63),
        isLit(left, 63, right, 63),
        isLit(left, top, left, 63),
      ]
      expect(walls).toEqual([true, true, true, true])
    }
  })

  test("are both there after a pause", () => {
    const play = onTheMap()
    const belowClock = () => play.handheld.pixels().slice(24 * 128)
    const before = belowClock()
    play.pause()
    play.resume()
    expect(belowClock()).toEqual(before)
  })
})

test.each([1, 2, 3])("in race %i, drawing only the changes gives the picture that drawing everything does", (seed) => {
  const play = onBytecode(navigator, { seed, options: [0, 2] })
  play.tap("right")
  play.until((state) => state.stage === Stage.Racing)
  let compared = 0
  for (let until = 0; ; until += 2100) {
    playWithBot(play, (state) => state.time >= until)
    play.wait("150ms")
    if (play.state.phase !== Phase.Playing) break
    play.until(() => play.status.waiting)
    const [drawn, { view }] = [play.handheld.pixels(), play.state]
    play.pause()
    play.resume()
    if (!play.state.view.equals(view)) continue
    expect(toText(drawn)).toBe(toText(play.handheld.pixels()))
    compared++
  }
  expect(compared).toBeAbove(8)
})

test.each([
  ["the room", undefined],
  ["the map", Command.Map],
])("a share of a beaten rival's gold is drawn without %s, which would hold up a key", (_, action) => {
  const players = [{}, { room: 0, gold: 50 }, { room: 1, gold: 20 }]
  const state = position({ sides: [door(), Thing.Mirror], players })
  state.occupants[1] = 0
  enter(state, SECOND_RIVAL, 0)
  const play = onBytecode(navigator)
  play.command("position", state)
  if (action) doAction(play, action)
  play.until(() => play.state.people[RIVAL + Field.FightTimer] === 1)
  play.wait("60ms")
  const { ms } = new Meter(play.handheld).cost(() => play.wait("130ms"))
  expect(play.state.remaining).toBe(2)
  expect(ms).toBeBelow(32)
  const belowClock = () => toText(play.handheld.pixels().fill(0, 0, 24 * 128))
  const drawn = belowClock()
  play.pause()
  play.resume()
  expect(drawn).toBe(belowClock())
})

test("the footsteps stay through turns, searches and menus, and go when the rival does", () => {
  const next = HERE - COLUMNS
  const state = position({ sides: [door(), Thing.Mirror], players: [{}, { room: next, facing: Key.Right }] })
  setSide(state.sides, 4 * next + Key.Right, door())
  // It has been where you are, so it would rather go east.
  state.memory[noteAt(state, RIVAL, HERE)] = ALL_WAYS
  state.memory[noteAt(state, RIVAL, next)] = ALL_WAYS
  state.people[RIVAL + Field.Rest] = 30
  const play = onBytecode(navigator)
  play.command("position", state)
  const statuses = ["right", "up", "down", "left"].map((key) => {
    play.tap(key)
    return play.sight.status
  })
  const firstLines = ["Mirror ^ look behind", "You find nothing", "Actions < back > do", "Searched <> turn"]
  expect(statuses).toEqual(firstLines.map((line) => `${line} Footsteps next door!`))
  play.until(() => play.state.people[RIVAL + Field.Room] !== next)
  play.wait("100ms")
  expect(play.sight.status).toBe("Searched <> turn")
})
