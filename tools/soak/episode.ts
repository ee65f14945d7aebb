import { deepStrictEqual, fail, ok } from "node:assert"
import type { Build } from "../../sim/core/build"
import { FAULTS, STALL_MS } from "../../sim/core/bus"
import { KEY_NAMES } from "../../sim/core/controls"
import { Handheld, type HandheldEvent, type Pass, SLOWEST_BOOT_MS } from "../../sim/core/handheld"
import { readRecord } from "../../sim/core/records"
import type { Saves } from "../../sim/core/saves"
import type { Setup } from "../../sim/core/setup"
import { BUDGET } from "../../sim/harness/meter"
import { Sight } from "../../sim/harness/sight"
import { Setting } from "../../src/console/saves/record-format"
import { type GameState, Phase } from "../../src/shell/rules"
import { type Deed, monkey } from "./monkey"
import type { Screens } from "./screens"

/** Objects never move, so free bytes are not enough. Pausing takes two copies of the frame, and a save three of the state. */
const LARGE_BUFFERS = { bytes: 1060, count: 5 }
/** With the same saves and screen, a used handheld holds a little more: its queues and records have grown to size. */
const CREEP_BYTES = 1000
/** At half speed the buttons may be left for longer, but a tap of 30 ms must still meet a reading. */
const HALF_SPEED_UNREAD_MS = 30
/** The chip's watchdog fires at 5 s. */
const LONGEST_PASS_MS = 2 * STALL_MS + 500
/** The budgets are for the built-in games. Each kit game keeps some KB of the heap, and its code is anyone's. */
const LIMITS = {
  builtIn: { heapKb: BUDGET.heapKb, unreadMs: BUDGET.unreadMs, halfSpeedUnreadMs: HALF_SPEED_UNREAD_MS },
  withKit: { heapKb: 40, unreadMs: BUDGET.gameUnreadMs, halfSpeedUnreadMs: 2 * BUDGET.gameUnreadMs },
}
const HEAP_EVERY = 25
const FAREWELL_MS = 4000

export interface Findings {
  /** How often each screen was seen. */
  screens: Map<string, number>
  powerCycles: number
  /** Cuts inside a save, by what brought the handheld back. */
  cuts: { "next boot": number; "second boot": number; flash: number }
  peakHeap: number
  longestUnreadMs: number
}

/** One handheld in the monkey's hands. Any broken invariant throws. */
export class Episode {
  readonly handheld: Handheld
  private readonly sight: Sight
  private readonly limits: typeof LIMITS.builtIn
  private lastFaultAt = 0
  private looks = 0
  /** The power-up that has been accounted for. */
  private poweredAt = 0
  /** What flash held after the last pass that changed it. */
  private finished: Saves
  private wasOver = false

  constructor(
    private readonly build: Build,
    setup: Partial<Setup>,
    private readonly screens: Screens,
    private readonly findings: Findings,
  ) {
    this.handheld = new Handheld(build, setup)
    this.sight = new Sight(this.handheld)
    this.limits = build.games.some(({ kind }) => kind === "kit") ? LIMITS.withKit : LIMITS.builtIn
    this.finished = this.handheld.saves
    this.handheld.onPass = (pass) => this.checkPass(pass)
    this.handheld.onReading = (gapMs) => this.checkReading(gapMs)
    this.handheld.onSave = () => {
      this.finished = this.handheld.saves
    }
  }

  private checkPass({ wholeMs, isBusy }: Pass): void {
    const { bus, setup, time, inspector } = this.handheld
    if (!bus.plugged || bus.glitching) this.lastFaultAt = time
    if (!isBusy) return
    if (setup.readable && !bus.panel.lit) this.checkDarkPlay(inspector.read("activeState"))
    else this.wasOver = true
    ok(setup.gcStress || wholeMs <= LONGEST_PASS_MS, `A pass took ${wholeMs.toFixed(0)} ms, which is near the watchdog`)
  }

  private checkReading(gapMs: number): void {
    const { gcStress, halfSpeed } = this.handheld.setup
    if (gcStress) return
    if (!halfSpeed) this.findings.longestUnreadMs = Math.max(this.findings.longestUnreadMs, gapMs)
    if (gapMs > (halfSpeed ? this.limits.halfSpeedUnreadMs : this.limits.unreadMs))
      fail(`The buttons were unread for ${gapMs.toFixed(1)} ms`)
  }

  private checkDarkPlay(state: GameState | undefined): void {
    const isOver = (state?.phase ?? Phase.Waiting) > Phase.Playing
    ok(this.wasOver || !isOver, "A game ended on a dark panel")
    this.wasOver = isOver
  }

  run(ms: number, { cutsPower }: { cutsPower: boolean }): void {
    for (const _ of this.steps(monkey(this.handheld.setup.seed), ms, cutsPower));
    this.finish()
  }

  /** Does the deeds, and yields after each step of the handheld, so that a server can keep up. */
  *steps(deeds: Iterable<Deed>, ms: number, cutsPower = true): Generator<void> {
    for (const deed of deeds) {
      if (this.handheld.time >= ms) break
      // Any key keeps it on, so some monkeys wait.
      if (this.handheld.setup.seed % 2 && this.handheld.inspector.status.power === "off")
        yield* this.waitSteps(FAREWELL_MS)
      if (typeof deed === "number") yield* this.waitSteps(deed)
      else if (cutsPower || !/^(restart|cut)/.test(deed)) this.apply(deed)
    }
  }

  finish(): void {
    if (!this.handheld.setup.gcStress) this.compareWithFreshBoot()
  }

  private wait(ms: number): void {
    for (const _ of this.waitSteps(ms));
  }

  private *waitSteps(ms: number): Generator<void> {
    const { handheld } = this
    for (const end = handheld.time + ms; handheld.time < end; ) {
      const lookAt = Math.min(end, handheld.time + 1000)
      while (handheld.time < lookAt && handheld.poweredAt === this.poweredAt) yield handheld.step()
      if (handheld.poweredAt !== this.poweredAt) this.recoverFromCut()
      this.look()
      if (handheld.isOff) this.apply("restart")
    }
  }

  private apply(event: HandheldEvent): void {
    const { handheld } = this
    if (event === "restart") this.checkSavesSurvive()
    if (event === "restart" || FAULTS.some((fault) => fault === event)) {
      this.lastFaultAt = handheld.time
      this.wasOver = handheld.inspector.read<GameState>("activeState")?.phase > Phase.Playing
    }
    handheld.apply(event)
    if (event === "restart" || event === "reflash") this.notePowerUp()
  }

  private notePowerUp(): void {
    this.poweredAt = this.lastFaultAt = this.handheld.poweredAt
  }

  /** Either it plays by its second power-on, or `flash` brings it back with every finished save. */
  private recoverFromCut(): void {
    const { handheld, finished, findings } = this
    const plays = (): boolean => {
      this.notePowerUp()
      handheld.run(2000)
      // With no program, stray bytes lie where these would, and may read as a number.
      return [handheld.inspector.read("activeGame"), handheld.inspector.read("settings")].some(
        (each) => each instanceof Object,
      )
    }
    if (plays()) findings.cuts["next boot"]++
    else {
      handheld.apply("restart")
      if (plays()) findings.cuts["second boot"]++
      else {
        handheld.apply("reflash")
        deepStrictEqual(handheld.saves, finished, "Flashing lost a finished save")
        ok(plays(), "Flashing did not bring the handheld back")
        findings.cuts.flash++
      }
    }
    this.finished = handheld.saves
    this.checkRecordsAreWhole()
  }

  private checkRecordsAreWhole(): void {
    const { saves } = this.handheld
    const damaged = Object.keys(saves).filter((key) => !/\.p\d+$/.test(key) && !readRecord(saves, key))
    deepStrictEqual(damaged, [], "A power cut damaged a save")
  }

  /** Asks a handheld of its own, since the monkey may change the saves before this one is back. */
  private checkSavesSurvive(): void {
    const { inspector } = this.handheld
    this.findings.powerCycles++
    this.checkRecordsAreWhole()
    const { waiting, unsaved, screen } = inspector.status
    if (!waiting || unsaved || screen === "end") return
    const believed = (handheld: Handheld): unknown => {
      const { phase, score, time, seed } = handheld.inspector.read<GameState>("activeState")
      return [handheld.inspector.read("settings"), phase === Phase.Playing && { score, time, seed }]
    }
    deepStrictEqual(believed(this.freshBoot()), believed(this.handheld), "A finished save was lost")
  }

  private look(): void {
    const { handheld, sight, findings } = this
    const { inspector, bus, setup } = handheld
    if (!inspector.status.waiting && !handheld.isOff) return
    const screen = this.screens.of(handheld)
    findings.screens.set(screen, (findings.screens.get(screen) ?? 0) + 1)
    if (handheld.isOff) return

    if (this.looks++ % HEAP_EVERY === 0) {
      const { live, freeBlocks } = inspector.heap()
      findings.peakHeap = Math.max(findings.peakHeap, live)
      ok(live <= this.limits.heapKb * 1024, `The live heap is ${live} bytes`)
      const room = freeBlocks.reduce((count, size) => count + Math.floor(size / LARGE_BUFFERS.bytes), 0)
      ok(room >= LARGE_BUFFERS.count, `The heap has room for only ${room} large buffers`)
    }

    const chosenChip = [setup.readable ? setup.chip : "ssd1306", "ssd1306", "sh1106"][
      inspector.read<Uint8Array>("settings")[Setting.PanelType]
    ]
    const isSettled =
      handheld.time - this.lastFaultAt >
      SLOWEST_BOOT_MS * (setup.gcStress ? 10 : 1) + (setup.readable ? 0 : SLOWEST_BOOT_MS)
    // A panel that cannot be read is repainted only between rounds, and now and then.
    const mayBeDark = screen === "asleep" || (!setup.readable && !bus.panel.lit)
    if (isSettled && !mayBeDark && chosenChip === setup.chip)
      ok(sight.showsFrame, `The panel differs from the frame on "${screen}"`)
  }

  private freshBoot(): Handheld {
    const fresh = new Handheld(this.build, { saves: this.handheld.saves, config: this.handheld.setup.config })
    fresh.boot()
    return fresh
  }

  private compareWithFreshBoot(): void {
    for (const key of KEY_NAMES) this.handheld.setKey(key, false)
    this.apply("plug")
    const used = heapInPauseMenu(this.handheld, (ms) => this.wait(ms))
    const booted = this.freshBoot()
    const fresh = heapInPauseMenu(booted, (ms) => booted.run(ms))
    ok(used <= fresh + CREEP_BYTES, `The heap has crept: ${used} bytes, against ${fresh} after a fresh boot`)
  }
}

function heapInPauseMenu(handheld: Handheld, wait: (ms: number) => void): number {
  for (let tries = 0; tries < 20; tries++) {
    wait(SLOWEST_BOOT_MS)
    if (handheld.inspector.status.screen === "pause menu") return handheld.inspector.heap().live
    // A link that has broken is given up only by holding left.
    const key = handheld.inspector.status.screen === "online notice" ? "left" : "pause"
    handheld.setKey(key, true)
    wait(key === "left" ? 600 : 50)
    handheld.setKey(key, false)
  }
  throw new Error("No key leads to the pause menu")
}
