import { followView, Page } from "../../../../src/games/navigator/rules/controls"
import * as fight from "../../../../src/games/navigator/rules/fight"
import { ROOMS } from "../../../../src/games/navigator/rules/house"
import { hintText, type NavigatorState, navigatorRules, YOU } from "../../../../src/games/navigator/rules/index"
import { worthOf } from "../../../../src/games/navigator/rules/people"
import { Field, Item, type Mode, RACE_TICKS, Stage, TICK_MS } from "../../../../src/games/navigator/rules/state"
import type { Key } from "../../../../src/hardware/keys"
import { Action } from "../../../../src/shell/input"
import { Phase, sendKey, sendTick } from "../../../../src/shell/rules"
import { KEY_NAMES } from "../../../core/controls"
import { toSteps } from "../../duration"
import type { Play } from "../../play"
import type { SubjectWithRules } from "../../subject"
import { Bot } from "./bot"

const A_DAY_MS = 86_400_000

export interface NavigatorView {
  room: number
  facing: Key
  mode: Mode
  gold: number
  worth: number
  /** The status row's lines, joined by spaces. */
  hintText: string
}

export type NavigatorPlay = Play<NavigatorState, NavigatorView>

/** A game whose house is built and whose race begins now. */
export function newRace(seed: number, options: number[] = []): NavigatorState {
  const state = navigatorRules.create(Buffer.concat([Buffer.from(options)], 8), seed)
  while (state.stage !== Stage.Racing) navigatorRules.tick(state)
  return Object.assign(state, { phase: Phase.Playing, due: TICK_MS })
}

export function observeRace(state: NavigatorState): NavigatorView {
  return {
    room: state.people[YOU + Field.Room],
    facing: state.people[YOU + Field.Facing],
    mode: state.people[YOU + Field.Mode],
    gold: state.people[YOU + Item.Gold],
    worth: worthOf(state.people, YOU),
    hintText: hintText(state).replace(/\s+/g, " ").trim(),
  }
}

export const navigator: SubjectWithRules<NavigatorState, NavigatorView> = {
  name: "Navigator",
  rules: navigatorRules,
  params: { ...fight, ROOMS, RACE_TICKS, TICK_MS },
  commands: {
    /** Takes over a position that was set up in Node. */
    position: (state, position: NavigatorState) => {
      Object.assign(state, position, { time: state.time, due: state.time + TICK_MS })
      navigatorRules.rebuild?.(state)
    },
    /** Shows a seat view that was written elsewhere, as a server would, and stops the handheld's own world. */
    view: (state, view: Buffer, page = Page.Room) => {
      Object.assign(state, { view, page, phase: Phase.Playing, stage: Stage.Racing, due: state.time + A_DAY_MS })
      followView(state)
    },
  },
  observe: observeRace,
}

/** Lets the bot play a race through the buttons, until it is over or `enough` says so. */
export function playWithBot(play: NavigatorPlay, enough = (_: NavigatorState): boolean => false): void {
  const bot = new Bot()
  for (let state = play.state; state.phase === Phase.Playing && !enough(state); state = play.state) {
    const { key, ms } = bot.next(state)
    const end = play.steps + toSteps(`${ms}ms`)
    if (key) play.tap(key)
    play.wait(end - play.steps)
  }
}

/** The same without buttons, which is fast enough for thousands of games. `watch` sees each tick. */
export function raceWithBot(state: NavigatorState, watch?: (state: NavigatorState) => void): NavigatorState {
  const bot = new Bot()
  for (let time = state.time; state.phase === Phase.Playing; ) {
    const { key, ms } = bot.next(state)
    if (key) sendKey(navigatorRules, state, time, KEY_NAMES.indexOf(key), Action.Press)
    for (time += ms; state.phase === Phase.Playing && state.due <= time; ) {
      sendTick(navigatorRules, state)
      watch?.(state)
    }
  }
  return state
}

/** The share of seeds 1 to `games` that the bot wins. */
export function winRate(options: number[], games: number): number {
  let wins = 0
  for (let seed = 1; seed <= games; seed++) if (raceWithBot(newRace(seed, options)).phase === Phase.Won) wins++
  return wins / games
}
