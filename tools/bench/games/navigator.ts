import type { Build } from "../../../sim/core/build"
import type { KeyName } from "../../../sim/core/controls"
import { type Handheld, STEP_MS } from "../../../sim/core/handheld"
import { WIDTH } from "../../../sim/core/panel"
import { type NavigatorView, navigator, newRace, playWithBot } from "../../../sim/harness/games/navigator/index"
import { door, HEART, HERE, hiding, locked, SUN } from "../../../sim/harness/games/navigator/position"
import { BUDGET, type Figure, Meter, type Trial } from "../../../sim/harness/meter"
import { type BytecodePlay, playBytecode } from "../../../sim/harness/on-bytecode"
import { PAUSE_MS } from "../../../src/console/keypad"
import { backOf, COLUMNS, Light, ROOMS, setSide, THING_BITS, Thing } from "../../../src/games/navigator/rules/house"
import { type NavigatorState, YOU } from "../../../src/games/navigator/rules/index"
import { ALL_WAYS, remember } from "../../../src/games/navigator/rules/memory"
import { Field, Item, RACE_TICKS, RECORD, Stage, type World } from "../../../src/games/navigator/rules/state"
import { Key } from "../../../src/hardware/keys"

/** The hardest house, with three rivals. */
const OPTIONS = [2, 1]
const BUILD_BUDGET_MS = 1000
/** A fifth of the handheld's time. */
const TICK_BUDGET_MS = 20
const RACED_TICKS = 600
/** Each key is tried this often, at another moment, so that it meets the clock's and the rivals' ticks. */
const TRIES = 40
const PAUSE_TRIES = 4
const WATCH_MS = 160
const CLOCK = { left: 104, top: 16, bottom: 24 }

/**
 * The dearest race to draw: the whole house seen, a full dashboard and a picture on each wall. You are shut
 * into HERE and the room north of it, and there is no exit, so that the rivals race on and on.
 */
export function crowded<Race extends World>(state: Race): Race {
  const { people, sides, lights } = state
  for (const room of [HERE, HERE - COLUMNS]) {
    lights[room] = Light.Switch
    for (let side = 4 * room; side < 4 * room + 4; side++) {
      if ((sides[side] & THING_BITS) === Thing.Door) sides[backOf(side)] = Thing.Wall
      sides[side] = side & 1 ? hiding(Thing.Painting, SUN) : locked(Thing.Chest, HEART)
    }
  }
  setSide(sides, 4 * HERE + Key.Up, door())
  state.occupants[people[YOU + Field.Room]] = 0
  for (let room = 0; room < ROOMS; room++) lights[room] &= ~Light.Daylight
  for (let room = 0; room < ROOMS; room++) {
    people[YOU + Field.Room] = room
    remember(state, YOU, ALL_WAYS)
  }
  for (let item = Item.FirstKey; item <= Item.Flashlight; item++) people[YOU + item] = 1
  Object.assign(people, { [YOU + HEART]: 0, [YOU + Field.Room]: HERE, [YOU + Field.Facing]: Key.Up })
  for (let rival = YOU + RECORD; rival < state.firstTrader; rival += RECORD) people[rival + Field.Rest] = 0
  return state
}

export function pictureWithoutClock(handheld: Handheld): Buffer {
  const pixels = Buffer.from(handheld.pixels())
  for (let y = CLOCK.top; y < CLOCK.bottom; y++) pixels.fill(0, y * WIDTH + CLOCK.left, (y + 1) * WIDTH)
  return pixels
}

/** Modelled ms from a press that just missed a sampling until the panel, but for the clock, has stopped changing. */
function keyToPicture(play: BytecodePlay<NavigatorState, NavigatorView>, key: KeyName, isHint: boolean): number {
  const { handheld } = play
  const picture = (): Buffer => pictureWithoutClock(handheld)
  const { time: start, sampledAt } = handheld
  const { remaining } = play.state
  let shown = picture()
  let shownAt = start
  play.press(key)
  while (handheld.time < start + WATCH_MS) {
    play.wait(1)
    // A rival's defeat is no answer to the key.
    if (play.state.remaining < remaining) break
    if (shown.equals(picture())) continue
    shown = picture()
    shownAt = isHint ? handheld.bus.lastStatusAt : handheld.bus.lastDataAt
  }
  if (shownAt === start && play.state.remaining === remaining) throw new Error(`${key} changed nothing on the panel`)
  play.release(key)
  play.wait("100ms")
  return shownAt - sampledAt
}

export function benchNavigator(build: Build, trial: Trial): Figure[] {
  const play = playBytecode(build, navigator, { ...trial, options: OPTIONS })
  const meter = new Meter(play.handheld)
  const worst: Record<string, number> = {}
  const time = (name: string, keys: KeyName[], isShown: () => boolean, heldMs = 0): void => {
    const ms = meter.keyToPixel(() => play.press(...keys), isShown) - heldMs
    worst[name] = Math.max(worst[name] ?? 0, ms)
    play.release(...keys)
    play.wait("130ms")
  }
  const timeKey = (name: string, key: KeyName): void => {
    worst[`key to ${name}`] = Math.max(worst[`key to ${name}`] ?? 0, keyToPicture(play, key, name === "hint"))
  }

  const start = play.steps
  play.tap("right")
  play.until((state) => state.stage === Stage.Racing)
  const buildMs = (play.steps - start) * STEP_MS

  play.command("position", crowded(newRace(trial.seed, OPTIONS)))
  for (let round = 0; round < TRIES; round++) {
    timeKey("the next room", "up")
    timeKey("hint", "up")
    timeKey("hint", "other")
    timeKey("the next wall", "left")
    if (round === 0) timeKey("the next wall", "up")
    timeKey("the next wall", "right")
    timeKey("the actions", "down")
    timeKey("the actions' cursor", "up")
    timeKey("a full map", "right")
    if (round < PAUSE_TRIES) {
      const paused = (): boolean => play.status.screen === "pause menu"
      if (round & 1) time("key to the pause menu", ["pause"], paused)
      else time("the gesture's 250 ms to the pause menu", ["left", "right"], paused, PAUSE_MS)
      play.settle()
      time("key from there back to the full map", ["right"], () => true)
      play.until(() => play.status.screen === "playing")
    }
    timeKey("the next wall", "left")
    timeKey("the next room", "b")
    play.wait(round % 10)
  }

  play.command("position", newRace(trial.seed, OPTIONS))
  const race = meter.cost(() => playWithBot(play, (state) => state.ticksLeft < RACE_TICKS - RACED_TICKS))
  const tickMs = race.ms / (RACE_TICKS - play.state.ticksLeft)
  play.wait("1s")
  return [
    { name: "start key to a new house", value: buildMs, unit: "ms", budget: BUILD_BUDGET_MS },
    ...Object.entries(worst).map(
      ([name, value]): Figure => ({
        name,
        value,
        unit: "ms",
        budget: /hint|cursor/.test(name)
          ? BUDGET.hintMs
          : /to the pause menu/.test(name)
            ? BUDGET.savingScreenMs
            : BUDGET.screenMs,
      }),
    ),
    { name: "a tick of a race of four with its keys, mean", value: tickMs, unit: "ms", budget: TICK_BUDGET_MS },
    ...meter.limits(),
  ]
}
