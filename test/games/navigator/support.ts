import { navigator } from "../../../sim/harness/games/navigator"
import { position } from "../../../sim/harness/games/navigator/position"
import { ROOMS, TRADERS } from "../../../src/games/navigator/rules/house"
import { navigatorRules } from "../../../src/games/navigator/rules/index"
import { Field, GOODS, TICK_MS } from "../../../src/games/navigator/rules/state"
import { recordOf } from "../../../src/games/navigator/rules/world"
import { Phase, sendTick } from "../../../src/shell/rules"
import { onRules } from "../../support/play"

/** A game that is played through the buttons, from a layout. */
export function playAt(layout, on = onRules) {
  const play = on(navigator)
  play.command("position", position(layout))
  return play
}

/** Chooses a row of the menu of actions, whose number is its command. */
export function doAction(play, command) {
  play.tap("down", ...Array(command).fill("down"), "right")
}

export function runTicks(state, count) {
  const end = state.due + count * TICK_MS
  while (state.due < end && state.phase === Phase.Playing) sendTick(navigatorRules, state)
}

export const modeOf = (state, who) => state.people[who + Field.Mode]
export const newsOf = (state, who) => state.people[who + Field.News]

/** Gold, the five keys and flashlights. */
export const goodsOf = (world, who) => [...world.people.slice(who, who + GOODS)]

export function playersOf(world) {
  const players = []
  while (recordOf(players.length) < world.firstTrader) players.push(recordOf(players.length))
  return players
}

/** The goods of all players and traders together. */
export function allGoods(world) {
  const length = (world.lights.length / ROOMS) * TRADERS
  const traders = Array.from({ length }, (_, number) => world.firstTrader + number * GOODS)
  const owners = [...playersOf(world), ...traders].map((who) => goodsOf(world, who))
  return owners.reduce((sums, goods) => sums.map((sum, item) => sum + goods[item]))
}
