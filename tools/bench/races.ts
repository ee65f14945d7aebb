import type { Deal } from "../../server/navigator/race"
import type { Build } from "../../sim/core/build"
import type { KeyName } from "../../sim/core/controls"
import { STEP_MS } from "../../sim/core/handheld"
import { BUDGET, type Figure, Meter, type Trial } from "../../sim/harness/meter"
import { PAUSE_MS, TOGETHER_MS } from "../../src/console/keypad"
import { MAX_ROWS } from "../../src/console/link/protocol"
import { View } from "../../src/games/navigator/rules/seat-view"
import { createWorld } from "../../src/games/navigator/rules/world"
import { Arena, besideServer, type Racer, withLink } from "../online/arena"
import { crowded, pictureWithoutClock } from "./games/navigator"

// The network here adds no delay, so these are the handheld's own shares.

/** However fast the server, the runtime reads its answer at the end of the next pass, and hands it over in the one after. */
const ANSWER_MS = 2 * STEP_MS
/** Online, an answer of the server may have to be read and drawn first. */
const SCREEN_MS = 90
const BUDGETS = {
  hint: BUDGET.hintMs + ANSWER_MS,
  screen: SCREEN_MS + ANSWER_MS,
  /** A race's first picture has a whole map besides. */
  race: 150,
  connect: 300,
  heldKey: TOGETHER_MS + STEP_MS + SCREEN_MS + ANSWER_MS,
}
/** Each key is tried this often, at another moment, so that it meets the clock's changes and the pings. */
const TRIES = 40
const WATCH_MS = 500
const TAP_MS = 50
/** Of the widest letters. */
const nameOf = (nth: number): string => `WWWWWWWW${String(nth).padStart(2, "0")}`

class Stopwatch {
  readonly figures = new Map<string, Figure>()
  private gold: number | undefined

  constructor(
    private readonly arena: Arena,
    private readonly racer: Racer,
  ) {}

  /** Modelled ms from a change of keys that just missed a sampling until the panel has stopped changing. */
  private async time(name: string, budget: number, keys: KeyName[], down: boolean, heldMs = 0): Promise<void> {
    const { handheld } = this.racer
    const { time: start, sampledAt } = handheld
    let shown = pictureWithoutClock(handheld)
    let shownAt = start
    for (const key of keys) handheld.setKey(key, down)
    while (handheld.time < start + heldMs + Math.min(WATCH_MS, 2 * budget + BUDGET.screenMs)) {
      await this.arena.wait(STEP_MS)
      if (shown.equals(pictureWithoutClock(handheld))) continue
      shown = pictureWithoutClock(handheld)
      shownAt = handheld.bus.lastDataAt
    }
    // The share in a beaten rival's gold is no answer to the key.
    const [goldBefore, gold] = [this.gold, this.racer.seat?.view[View.Gold]]
    this.gold = gold
    if (goldBefore && gold !== goldBefore) return
    if (shownAt === start) throw new Error(`${name} changed nothing on the panel:\n${this.racer.text}`)
    const value = Math.max(this.figures.get(name)?.value ?? 0, shownAt - sampledAt - heldMs)
    this.figures.set(name, { name, value, unit: "ms", budget })
  }

  async press(name: string, budget: number, keys: KeyName[], heldMs = 0): Promise<void> {
    await this.time(name, budget, keys, true, heldMs)
    await this.racer.hold(keys, 0)
  }

  /** For a key that waits until it cannot be the pause gesture. */
  async release(name: string, budget: number, key: KeyName): Promise<void> {
    this.racer.handheld.setKey(key, true)
    await this.arena.wait(TAP_MS)
    await this.time(name, budget, [key], false)
  }
}

async function timeLobby(arena: Arena, racer: Racer, watch: Stopwatch): Promise<void> {
  for (let nth = 1; nth <= MAX_ROWS; nth++) {
    const host = await arena.enter(nameOf(nth))
    await host.choose("Create a game", "How hard?")
    await host.choose("Normal", "Start")
  }
  await racer.tap("pause", "down", "down", "down", "down", "down")
  await watch.press("Online to the server's first menu", BUDGETS.connect, ["right"])
  for (let round = 0; round < 3; round++) {
    await watch.release("release to another menu", BUDGETS.screen, "right")
    await watch.release("release to the waiting room of a game that is joined", BUDGETS.screen, "right")
    await watch.release("release to another menu", BUDGETS.screen, "left")
  }
  await racer.choose("Create a game", "How hard?")
  await racer.choose("Hard", "Start")
  for (const handheld of arena.handhelds) if (handheld !== racer.handheld) arena.remove(handheld)
  for (let rivals = 1; rivals <= 3; rivals++) await racer.choose("Computer rivals", `Computer rivals ${rivals}`)
  await racer.tap("up")
  await watch.release("Start's release to the race, with a full map", BUDGETS.race, "right")
}

async function timeRace(arena: Arena, watch: Stopwatch): Promise<void> {
  const [screenMs, hintMs] = [SCREEN_MS, BUDGET.hintMs]
  for (let round = 0; round < TRIES; round++) {
    if (round & 1) await watch.release("release to the next room", BUDGETS.screen, "up")
    else await watch.press("a held key to the next room", BUDGETS.heldKey, ["up"])
    await watch.press("key to hint", BUDGETS.hint, ["other"])
    await watch.press("key to the next wall", BUDGETS.screen, ["left"])
    await watch.press("key to the next wall", BUDGETS.screen, ["right"])
    await watch.press("key to the actions", screenMs, ["down"])
    await watch.press("key to the actions' cursor", hintMs, ["up"])
    await watch.press("key to a full map", screenMs, ["right"])
    await watch.press("key to the next wall", BUDGETS.screen, ["left"])
    await watch.press("key to the next room", BUDGETS.screen, ["b"])
    if (round & 1) await watch.press("key to the pause menu", screenMs, ["pause"])
    else await watch.press("the gesture's 250 ms to the pause menu", screenMs, ["left", "right"], PAUSE_MS)
    await watch.press("key from there back to the race", screenMs, ["right"])
    await arena.wait(STEP_MS * (round % 10))
  }
}

/** One handheld, through a full list of games and then the dearest race to draw. */
export function benchOnline(build: Build, trial: Trial): Promise<Figure[]> {
  const deal: Deal = (...size) => crowded(createWorld(trial.seed, ...size))
  return besideServer({ deal }, async (server) => {
    const arena = new Arena(build, server)
    const racer = arena.add({ ...trial, saves: await withLink({}, server, nameOf(0)) })
    const meter = new Meter(racer.handheld)
    const watch = new Stopwatch(arena, racer)
    await timeLobby(arena, racer, watch)
    await timeRace(arena, watch)
    return [...watch.figures.values(), ...meter.limits()]
  })
}
