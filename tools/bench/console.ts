import { type Build, codeEnd } from "../../sim/core/build"
import type { KeyName } from "../../sim/core/controls"
import { BOOT_MS, Handheld } from "../../sim/core/handheld"
import { BUDGET, type Figure, Meter, type Trial } from "../../sim/harness/meter"
import { PAUSE_MS } from "../../src/console/keypad"
import { touring } from "./games/snake"

const IDLE_SECONDS = 17
const IDLE_BYTES = 3
const CURSOR_BYTES = 32
/** Each case is timed this often, since a collection of garbage may fall into it. */
const REPEATS = 3

function bootMs(build: Build, trial: Trial): number {
  const handheld = new Handheld(build, trial)
  while (!handheld.bus.panel.lit) handheld.step()
  return handheld.time
}

/** Goes through every menu, with the largest snake there is to save and to redraw, and every game paused. */
export function benchConsole(build: Build, trial: Trial): Figure[] {
  const play = touring(build, trial, 380)
  const meter = new Meter(play.handheld)
  const worst: Record<string, number> = {}
  const time = (name: string, keys: KeyName[], heldMs = 0): void => {
    const ms = meter.keyToPixel(
      () => play.press(...keys),
      () => !heldMs || play.status.screen === "pause menu",
    )
    worst[name] = Math.max(worst[name] ?? 0, ms - heldMs)
    play.release(...keys)
    play.settle()
  }
  const openGame = (place: number, name: string): void => {
    play.choose("Games")
    while (!play.sight.rows[place].startsWith(">")) play.tap("down")
    play.wait("200ms")
    time(name, ["right"])
  }

  for (let round = 0; round < REPEATS; round++) {
    play.command("tour", 380)
    time("key to the pause menu, saving a snake of 380", ["pause"])
    time("key to that snake, redrawn", ["right"])
    play.until(() => play.status.screen === "playing")
    time("the gesture's 250 ms to the pause menu", ["left", "right"], PAUSE_MS)
  }
  // While the snake is being drawn behind the menu.
  for (let round = 0; round < 4 * REPEATS; round++) {
    play.command("tour", 380)
    play.tap("pause")
    play.wait(round)
    const { bus, sampledAt, time: pressedAt } = play.handheld
    play.press("down")
    play.until(() => play.sight.rows.includes("> Restart") && bus.lastDataAt > pressedAt)
    const name = "key to the cursor, just after pausing that snake"
    worst[name] = Math.max(worst[name] ?? 0, bus.lastDataAt - sampledAt)
    play.release("down")
    play.settle()
    play.tap("up")
    play.settle()
  }
  const busyBefore = meter.processorMs
  const idle = meter.cost(() => play.wait(`${IDLE_SECONDS}s`))
  const idlePercent = (100 * (meter.processorMs - busyBefore)) / (1000 * IDLE_SECONDS)
  const cursor = meter.cost(() => time("key to a menu's cursor", ["down"]))
  for (let row = 2; row <= 7; row++) {
    time(row < 6 ? "key to a menu's cursor" : "key to a menu, scrolled", ["down"])
    // The benchmark of races times that one, with a server.
    if (play.sight.rows.includes("> Online")) continue
    for (let round = 0; round < REPEATS; round++)
      for (const key of ["right", "left"] as const) time("key to another menu", [key])
  }
  for (let place = 1; place < build.games.length; place++) {
    openGame(place, "key to another game's start screen")
    play.tap("right")
    play.wait("3s")
    time("key to the pause menu, in another game", ["pause"])
  }
  for (let place = 0; place < REPEATS * build.games.length; place++) {
    openGame(place % build.games.length, "key to another game, paused")
  }

  return [
    ...Object.entries(worst).map(
      ([name, value]): Figure => ({
        name,
        value,
        unit: "ms",
        budget: /cursor/.test(name)
          ? BUDGET.hintMs
          : /to the pause menu/.test(name)
            ? BUDGET.savingScreenMs
            : BUDGET.screenMs,
      }),
    ),
    { name: "moving a menu's cursor", value: cursor.bytes, unit: "bytes", budget: CURSOR_BYTES },
    { name: "an idle second", value: idle.bytes / IDLE_SECONDS, unit: "bytes", budget: IDLE_BYTES },
    { name: "the processor's share while idle", value: idlePercent, unit: "%", budget: BUDGET.idlePercent },
    {
      name: "power to first picture, of which the runtime waits 1,100",
      value: bootMs(build, trial),
      unit: "ms",
      budget: BOOT_MS,
    },
    ...meter.limits(),
    { name: "end of the code section", value: codeEnd(build.bytecode) / 1024, unit: "KB", budget: BUDGET.codeKb },
  ]
}
