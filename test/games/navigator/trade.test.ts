import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { MOON, position, SUN } from "../../../sim/harness/games/navigator/position"
import { runCommand } from "../../../src/games/navigator/rules/commands"
import { Light, Thing } from "../../../src/games/navigator/rules/house"
import { YOU } from "../../../src/games/navigator/rules/index"
import { worthOf } from "../../../src/games/navigator/rules/people"
import { Command, Field, Item, Mode, News } from "../../../src/games/navigator/rules/state"
import { BOTH } from "../../support/play"
import { allGoods, goodsOf, newsOf, playAt } from "./support"

function trading(you, trader) {
  const state = position({ sides: [Thing.Trader], players: [you], trader })
  runCommand(state, YOU, Command.Act)
  return state
}

describe.each(BOTH)("at a trader, on %s", (_, on) => {
  test("keys are bought and sold at 10, and flashlights at 2", () => {
    const play = playAt({ sides: [Thing.Trader], trader: { items: [MOON, Item.Flashlight] } }, on)
    const deal = (...keys) => {
      play.tap("up", "down", ...keys, "right")
      return [play.state.hintText.replace("Trader ^ trade ", ""), play.state.gold]
    }
    expect(deal()).toEqual(["Bought a Moon key", 10])
    expect(deal()).toEqual(["Bought a Flashlight", 8])
    expect(deal("down")).toEqual(["Sold a Flashlight", 10])
    expect(deal("down")).toEqual(["Sold a Moon key", 20])
  })

  test("a chooses a deal", () => {
    const play = playAt({ sides: [Thing.Trader], trader: { items: [MOON] } }, on)
    play.tap("a", "down", "a")
    expect(play.state.hintText).toContain("Bought a Moon key")
  })

  test("left and b leave, as does right at once", () => {
    const play = playAt({ sides: [Thing.Trader], trader: { items: [MOON] } }, on)
    for (const keys of [["left"], ["b"], ["right"]]) {
      play.tap("up")
      expect(play.state.mode).toBe(Mode.Trading)
      play.tap(...keys)
      expect(play.state).toMatchObject({ mode: Mode.Navigating, gold: 20 })
    }
  })
})

test.each([
  ["what the trader lacks", Command.Buy + SUN, {}, {}, News.SoldOut],
  ["what you cannot pay for", Command.Buy + SUN, { gold: 9 }, { items: [SUN] }, News.TooPoor],
  ["what you lack", Command.Sell + SUN, {}, {}, News.NotOwned],
  ["what the trader cannot pay for", Command.Sell + SUN, { items: [SUN] }, { gold: 9 }, News.TraderTooPoor],
])("there is no deal in %s", (_, command, you, trader, news) => {
  const state = trading(you, trader)
  const before = [goodsOf(state, YOU), goodsOf(state, state.firstTrader)]
  runCommand(state, YOU, command)
  expect([goodsOf(state, YOU), goodsOf(state, state.firstTrader), newsOf(state, YOU)]).toEqual([...before, news])
})

test("selling the last flashlight puts it out", () => {
  const state = position({ sides: [Thing.Trader], light: Light.Dark, players: [{ items: [Item.Flashlight] }] })
  for (const command of [Command.Flashlight, Command.Act, Command.Sell + Item.Flashlight])
    runCommand(state, YOU, command)
  expect([newsOf(state, YOU), state.people[YOU + Field.Beam]]).toEqual([News.Sold, 0])
})

test("any run of deals conserves gold and items, and leaves your worth as it was", () => {
  const item = fc.integer({ min: Item.FirstKey, max: Item.Flashlight })
  const owner = fc.record({ gold: fc.nat(40), items: fc.array(item, { maxLength: 6 }) })
  const deals = fc.array(fc.tuple(fc.constantFrom(Command.Buy, Command.Sell), item), { minLength: 1 })
  const property = fc.property(owner, owner, deals, (you, trader, deals) => {
    const state = trading(you, trader)
    const before = [allGoods(state), worthOf(state.people, YOU)]
    for (const [deal, item] of deals) {
      runCommand(state, YOU, deal + item)
      runCommand(state, YOU, Command.Act)
      expect([allGoods(state), worthOf(state.people, YOU)]).toEqual(before)
    }
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})
