import { describe, expect, test } from "vitest"
import {
  door,
  EXIT,
  HERE,
  hiding,
  locked,
  MOON,
  position,
  RIVAL,
  STAR,
  SUN,
} from "../../../sim/harness/games/navigator/position"
import { runCommand } from "../../../src/games/navigator/rules/commands"
import { Page } from "../../../src/games/navigator/rules/controls"
import { backOf, COLUMNS, Light, setSide, Thing } from "../../../src/games/navigator/rules/house"
import { hintText, navigatorRules, YOU } from "../../../src/games/navigator/rules/index"
import { Command, Field, GOLD_SHIFT, Item } from "../../../src/games/navigator/rules/state"
import { Key } from "../../../src/hardware/keys"
import { Action } from "../../../src/shell/input"
import { Phase, sendKey } from "../../../src/shell/rules"
import { BOTH } from "../../support/play"
import { doAction, goodsOf, playAt, runTicks } from "./support"

const NORTH_ROOM = HERE - COLUMNS

describe.each(BOTH)("in a room, on %s", (_, on) => {
  const at = (layout) => playAt(layout, on)

  test("left and right turn as they are pressed, and once however long they are held", () => {
    const play = at({})
    play.press("right")
    play.wait(3)
    play.during("500ms", (state) => state.facing === Key.Right)
    play.release("right")
    play.wait(5)
    expect(play.state.facing).toBe(Key.Right)
    play.tap("left", "left")
    expect(play.state.facing).toBe(Key.Left)
  })

  test("up goes through an open door but not a wall, and stepping back keeps the way you face", () => {
    const play = at({ sides: [door()] })
    doAction(play, Command.StepBack)
    expect(play.state.hintText).toContain("No open door behind you")
    play.tap("up", "up")
    expect(play.state).toMatchObject({ room: NORTH_ROOM, hintText: expect.stringContaining("The wall is solid") })
    doAction(play, Command.StepBack)
    expect(play.state).toMatchObject({ room: HERE, facing: Key.Up })
  })

  test.each([Thing.Door, Thing.Chest])("a locked thing (%i) names its key, and no other opens it", (thing) => {
    const play = at({ sides: [locked(thing, MOON)], players: [{ items: [SUN] }] })
    expect(play.state.hintText).toContain("locked: Moon key")
    play.tap("up")
    expect(play.state.hintText).toContain("You need the Moon key")
    expect(play.state.sides[4 * HERE]).toBe(locked(thing, MOON))
  })

  test("a door's two sides share one lock, and its key is kept", () => {
    const play = at({ sides: [locked(Thing.Door, MOON)], players: [{ items: [MOON] }] })
    const faces = () => [4 * HERE, backOf(4 * HERE)].map((side) => play.state.sides[side])
    play.tap("up")
    expect(faces()).toEqual([door(MOON), door(MOON)])
    play.tap("up", "left", "left")
    doAction(play, Command.Lock)
    expect(faces()).toEqual([locked(Thing.Door, MOON), locked(Thing.Door, MOON)])
    expect(play.state.people[YOU + MOON]).toBe(1)
  })

  test("a chest gives up its gold and item once", () => {
    const layout = { sides: [locked(Thing.Chest, SUN)], chest: (7 << GOLD_SHIFT) | STAR, players: [{ items: [SUN] }] }
    const play = at(layout)
    play.tap("up", "up")
    expect(play.state.hintText).toContain("Got 7 gold, Star key")
    play.tap("up")
    expect(play.state.hintText).toContain("You find nothing")
    expect(goodsOf(play.state, YOU)).toEqual([27, 1, 0, 1, 0, 0, 0])
  })

  test("in the dark nothing is seen or searched until the switch is used", () => {
    const play = at({ sides: [hiding(Thing.Mirror, SUN)], light: Light.Dark | Light.Switch })
    play.tap("up")
    expect(play.state.hintText).toMatch(/^Dark.*You grope in vain/)
    expect(play.state.memory[HERE]).toBe(0)
    doAction(play, Command.Switch)
    expect(play.state.hintText).toMatch(/^Mirror/)
    play.tap("up")
    expect(play.state.hintText).toContain("Got Sun key")
  })

  test("a room without a switch needs a lit flashlight", () => {
    const play = at({ sides: [Thing.Painting], light: Light.Dark, players: [{ items: [Item.Flashlight] }] })
    doAction(play, Command.Switch)
    expect(play.state.hintText).toMatch(/^Dark.*no switch/)
    doAction(play, Command.Flashlight)
    expect(play.state.hintText).toMatch(/^Painting/)
    doAction(play, Command.Flashlight)
    expect(play.state.hintText).toMatch(/^Dark/)
  })

  test("a acts and chooses, and b goes back: out of a page, or through the door behind", () => {
    const play = at({ sides: [door()] })
    play.tap("a")
    expect(play.state.room).toBe(NORTH_ROOM)
    play.tap("down", "up", "a")
    expect(play.state.page).toBe(Page.Map)
    play.tap("b", "down", "b")
    expect(play.state).toMatchObject({ page: Page.Room, room: NORTH_ROOM })
    play.tap("b")
    expect(play.state).toMatchObject({ room: HERE, facing: Key.Up })
  })

  test.each([
    ["down", "up"],
    ["up", "down"],
  ])("down and up that overlap are both taken, in the order pressed, when %s is let go first", (first, second) => {
    const play = at({ sides: [door()] })
    play.press("down")
    play.wait("60ms")
    play.press("up")
    play.wait("20ms")
    play.release(first)
    play.wait("50ms")
    play.release(second)
    play.wait("50ms")
    play.tap("right")
    expect(play.state).toMatchObject({ page: Page.Map, room: HERE, facing: Key.Up })
  })

  test("in the actions, the cursor wraps, right chooses and left goes back", () => {
    const play = at({})
    play.tap("down", "left")
    expect(play.state).toMatchObject({ page: Page.Room, facing: Key.Up })
    play.tap("down", "up", "right")
    expect(play.state.page).toBe(Page.Map)
    play.tap("left")
    doAction(play, Command.Inventory)
    expect(play.state).toMatchObject({ page: Page.Inventory, hintText: expect.stringContaining("worth 20 gold") })
  })
})

test("an open door can be felt in the dark, and a lock cannot be worked", () => {
  const play = playAt({ sides: [locked(Thing.Door, SUN), door()], light: Light.Dark, players: [{ items: [SUN] }] })
  doAction(play, Command.Lock)
  play.tap("up", "up")
  expect(play.state.room).toBe(HERE)
  play.tap("right", "up")
  expect(play.state.room).toBe(HERE + 1)
})

test.each([
  [Command.Flashlight, "You have no flashlight"],
  [Command.Lock, "There is no lock ahead"],
])("action %i is refused with a hint when there is nothing to do it with", (command, hint) => {
  const play = playAt({ sides: [hiding(Thing.Mirror, SUN)], players: [{ items: [SUN] }] })
  doAction(play, command)
  expect(play.state.hintText).toContain(hint)
})

test("a key that is no arrow only gives a hint", () => {
  const play = playAt({})
  play.tap("other")
  expect(play.state).toMatchObject({ facing: Key.Up, hintText: expect.stringContaining("Key is not supported!") })
})

test("a hidden key is there once for each player", () => {
  const state = position({ sides: [hiding(Thing.Painting, STAR)], players: [{}, {}] })
  for (const who of [RIVAL, YOU, YOU, RIVAL]) runCommand(state, who, Command.Act)
  expect([state.people[YOU + STAR], state.people[RIVAL + STAR]]).toEqual([1, 1])
})

test.each([
  [5, "poorer"],
  [20, "equal"],
  [21, "richer"],
])("a rival with %i gold next door is heard, and sized up from the door", (gold, word) => {
  const state = position({ sides: [door()], players: [{ room: HERE + COLUMNS }, { room: NORTH_ROOM, gold }] })
  setSide(state.sides, 4 * HERE + Key.Down, door())
  const play = playAt({})
  play.command("position", state)
  play.tap("up")
  expect(play.state.hintText).toMatch(new RegExp(`^Rival is ${word}.*Footsteps`))
})

describe("the end", () => {
  const atExit = (players) => {
    const state = position({ players })
    setSide(state.sides, 4 * (EXIT + COLUMNS), door())
    return state
  }

  test("the first into the exit wins, and the score is the whole seconds taken", () => {
    const state = atExit([{ room: EXIT + COLUMNS }])
    runTicks(state, 123)
    sendKey(navigatorRules, state, state.time, Key.Up, Action.Press)
    expect(state).toMatchObject({ phase: Phase.Won, score: 12 })
  })

  test("a rival that gets there first ends the race, on a tick that was announced as perilous", () => {
    const state = atExit([{}, { room: EXIT + COLUMNS }])
    state.people[RIVAL + Field.Rest] = 3
    runTicks(state, 2)
    expect(state).toMatchObject({ phase: Phase.Playing, peril: true })
    runTicks(state, 1)
    expect([state.phase, state.score, hintText(state)]).toEqual([Phase.Lost, 0, "Rival won"])
  })

  test("after 300 s everyone loses", () => {
    const play = playAt({})
    play.until((state) => state.hintText.includes("30 seconds left"), { within: "271s" })
    play.until((state) => state.phase === Phase.Lost, { within: "31s" })
    // It shows in the tick after the race's last.
    expect(play.state).toMatchObject({ time: 300_049, hintText: "Time is up" })
  })
})
