import { kindOf } from "../sim/core/migrate"
import { FirmwarePanic } from "../sim/core/panic"
import { Runner } from "../sim/core/runner"
import { unsavableField } from "../sim/core/state-watch"
import { WriteWatch } from "../sim/core/write-watch"
import { ACTION_SHIFT, Note } from "../src/console/link/protocol"
import { CHOICE_BYTES } from "../src/console/saves/record-format"
import { Key } from "../src/hardware/keys"
import { TOO_BIG } from "../src/kit/save-format"
import { Request } from "../src/scorer/requests"
import { LEAST_MS_A_TICK } from "../src/scorer/scorer"
import { Action } from "../src/shell/input"
import { randomBelow } from "../src/shell/random"
import { type GameState, Phase } from "../src/shell/rules"
import { type Placed, type PreparedGame, problemAbout } from "./game"
import { DRAW_CHANGES } from "./kit-state"
import type { Manifest } from "./manifest"
import { BuildError, type Problem, problemAtSource, problemIn } from "./problems"
import { reasonInPlainWords } from "./wording"

// Plays a game at random on the runtime, as a server would score it, since many faults only come with play.

const STEPS = 600
const STEPS_A_ROUND = 150
const STEPS_A_DRAWING = 20
const KEYS = [Key.Up, Key.Right, Key.Down, Key.Left, Key.A, Key.B]
/** A game that only waits for keys sets its next tick further off than this. */
const LONGEST_WAIT_MS = 3_600_000
const ANY_TIME_MS = 2 ** 31 - 1
/** About a minute on a board. A game that needs more is tried only so far. */
const MOST_INSTRUCTIONS = 1e9

type Fields = Record<string, unknown>

/** For an error of the runtime: at the game's own line. */
export function blameGame(game: Placed, error: unknown): Error {
  if (!(error instanceof FirmwarePanic)) return error as Error
  const message = reasonInPlainWords(error.reason)
  return new BuildError([
    error.ownSource ? problemAtSource(error.ownSource, message) : shown(game, problemIn(game.entry, message)),
  ])
}

export const shown = ({ shownAs }: Pick<Placed, "shownAs">, problem: Problem): Problem => ({
  ...problem,
  file: shownAs + problem.file,
})

const areSameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, at) => byte === b[at])

/** The name of the first field that differs. Objects in `skipped` do not count, and all that are met are added to it. */
function changedField(before: unknown, after: unknown, skipped = new Set<unknown>(), name = ""): string | undefined {
  if (typeof before !== "object" || !before || typeof after !== "object" || !after)
    return Object.is(before, after) ? undefined : name
  if (skipped.has(before)) return undefined
  skipped.add(before)
  // A map has thousands of bytes, which are far too slow to list as fields.
  if (before instanceof Uint8Array && after instanceof Uint8Array) return areSameBytes(before, after) ? undefined : name
  for (const key of Object.keys({ ...before, ...after })) {
    const found = changedField((before as Fields)[key], (after as Fields)[key], skipped, /^\d+$/.test(key) ? name : key)
    if (found !== undefined) return found
  }
  return undefined
}

class Trial {
  private readonly runner: Runner
  private readonly watch: WriteWatch
  private readonly manifest: Manifest
  private readonly chance = { seed: 1 }
  private readonly isKit: boolean
  /** The places of those constants that a kit game's `draw` keeps for itself, such as a sky of drifting stars. */
  private readonly ofDraw = new Set<number>()

  constructor(
    runtime: WebAssembly.Module,
    private readonly game: PreparedGame,
  ) {
    this.isKit = game.info.kind === "kit"
    this.runner = new Runner(runtime, game.runner)
    this.runner.allowance += MOST_INSTRUCTIONS
    this.watch = new WriteWatch(this.runner.inspector, game.runner.symbols)
    this.runner.run()
    this.runner.watchWrites(this.watch)
    this.manifest = this.runner.inspector.read("hostedGame")
  }

  private get state(): GameState {
    return this.runner.inspector.read("hostedState")
  }

  private get constants(): object[] {
    return this.runner.inspector.read<Manifest>("hostedGame").constants ?? []
  }

  private fail(message: string, field?: string, kind: "any" | "odd" = "any"): never {
    const source = field && this.watch.lastWriteOf(field, kind)
    throw new BuildError([
      source ? problemAtSource(source, message) : shown(this.game, problemAbout(this.game, message)),
    ])
  }

  private send(note: number, ticks = 0): void {
    this.runner.ask(Request.Notes, ANY_TIME_MS, Uint8Array.of(note, ticks, 0, 0)).run()
  }

  private checkFields(state: GameState, first: GameState): void {
    const [odd, why] = unsavableField(state) ?? []
    if (why) this.fail(`${why}.`, odd, "odd")
    const [field] =
      Object.entries(state).find(([name, value]) => kindOf(value) !== kindOf((first as unknown as Fields)[name])) ?? []
    if (field) this.fail(`state.${field} must keep its kind and its length, and be there from create on.`, field)
    const tables = String(this.manifest.tables).split("|").length
    if (state.table >= tables) this.fail(`state.table is ${state.table}, but tables names only ${tables}.`, "table")
  }

  private tick({ due }: GameState): void {
    this.send(Note.Wait, 1)
    const { due: next, phase } = this.state
    if (phase !== Phase.Playing || !(next - due < LEAST_MS_A_TICK)) return
    if (next === due)
      this.fail("rules.tick leaves state.due where it was, so it would run for ever. Add state.due += 50.")
    this.fail(
      `state.due moves on by ${next - due} ms here, and a tick must move it by ${LEAST_MS_A_TICK} or more.`,
      "due",
    )
  }

  private tapOrHold({ held }: GameState): void {
    const key = KEYS[randomBelow(this.chance, KEYS.length)]
    const isHeld = held & (1 << key)
    if (!isHeld) this.send((Action.Press << ACTION_SHIFT) | key)
    if (isHeld || randomBelow(this.chance, 2)) this.send((Action.Release << ACTION_SHIFT) | key)
  }

  private draw(before: GameState): void {
    const constants = this.constants
    this.runner.ask(Request.Draw).run()
    for (const [place, now] of this.constants.entries())
      if (changedField(constants[place], now) !== undefined) this.ofDraw.add(place)
    const field = this.isKit || this.game.info.ranked ? changedField(before, this.state) : undefined
    if (field !== undefined) this.fail(DRAW_CHANGES, field)
  }

  /** Reading the code misses a change that is made through a function's result, as in `boss().health--`. */
  private checkConstants(before: { game: Manifest; scorer: { state: GameState } }): void {
    const inState = new Set<unknown>()
    changedField(before.scorer.state, before.scorer.state, inState)
    const ofRules = (constants: object[] = []): object[] => constants.filter((_, place) => !this.ofDraw.has(place))
    const field = changedField(ofRules(before.game.constants), ofRules(this.constants), inState)
    if (field === undefined) return
    this.fail(
      `${field || "A list"} changes in an object that lies outside the state, so a paused round would lose it. Put that object into the state.`,
    )
  }

  /** Returns how many steps it took. */
  playRound(round: number): number {
    const counts = (this.manifest.options ?? "").split("\n").map((line) => Math.max(1, line.split("|").length - 1))
    const options = new Uint8Array(CHOICE_BYTES)
    if (round) options.set(counts.map((count) => randomBelow(this.chance, count)))
    this.runner.ask(Request.Begin, round, options).run()
    const first = this.runner.inspector.read<{ game: Manifest; scorer: { state: GameState } }>("hosted")
    this.send(Note.Start)
    let step = 0
    for (let { state } = this; step++ < STEPS_A_ROUND && !this.isSpent; state = this.state) {
      if (!this.isKit) this.checkFields(state, first.scorer.state)
      const tooBig = this.runner.log.find((line) => line.includes(TOO_BIG))
      if (tooBig) this.fail(tooBig.slice(tooBig.indexOf(TOO_BIG)))
      if (step % STEPS_A_DRAWING === 1 || state.phase > Phase.Playing) this.draw(state)
      if (state.phase > Phase.Playing) break
      const mayTick = state.phase === Phase.Playing && state.due - state.time < LONGEST_WAIT_MS
      if (mayTick && randomBelow(this.chance, this.isKit ? 6 : 3)) this.tick(state)
      else this.tapOrHold(state)
    }
    if (this.isKit) this.checkConstants(first)
    return step
  }

  get isSpent(): boolean {
    return this.runner.allowance < MOST_INSTRUCTIONS / 2
  }
}

/** Throws at the first fault. */
export function runTrial(runtime: WebAssembly.Module, game: PreparedGame): void {
  try {
    const trial = new Trial(runtime, game)
    for (let round = 0, steps = 0; steps < STEPS && !trial.isSpent; round++) steps += trial.playRound(round)
  } catch (error) {
    throw blameGame(game, error)
  }
}
