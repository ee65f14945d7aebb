import { withServer } from "./board-config"
import type { Build } from "./build"
import { Handheld } from "./handheld"
import { LiveHandheld } from "./live"
import { mergeChanges, mergeImported } from "./merge"
import { startingIn } from "./records"
import type { Saves } from "./saves"
import type { Setup } from "./setup"
import { type Dial, Wifi } from "./wifi"

/** Where saves lie, with a note on which window has the handheld. Any call may throw. */
export interface Shelf {
  read(): Saves
  /** All or nothing. */
  write(saves: Saves): void
  readNote(): string
  writeNote(note: string): void
  /** True if that window is known to be gone. */
  isGone(window: string): boolean
}

/** The server for online play, and how this host reaches it. */
export interface Network {
  address: string
  dial: Dial
}

/** A window that has not answered by then has crashed, or is frozen and saved when it was hidden. */
const HAND_OVER_MS = 1500
const RETRY_MS = 1000
/** The shelf is looked at this often for changes from elsewhere, such as an import. */
const LOOK_MS = 500
const WANTED = " wanted by "

/**
 * Keeps a simulator's saves. There is one handheld for each shelf, however many windows are open: the window
 * that has it hands it over, paused and saved, when another asks.
 */
export class Keeper {
  /** Undefined until the handheld has first been here. It is replaced when it comes back with other saves. */
  live: LiveHandheld | undefined
  place: "here" | "asked for" | "elsewhere" = "elsewhere"
  /** Why the last changes are not kept yet. They are tried again until they are. */
  fault: string | undefined
  /** The run has been rewound, so nothing that it saves is kept. */
  isRewound = false
  /** Called with each new handheld, and the one that it replaces. */
  onHandheld?: (live: LiveHandheld, old?: LiveHandheld) => void
  /** The handheld's saves as last kept, its saves since, and what the shelf held after that. */
  private kept: Saves = {}
  private unkept: Saves | undefined
  private shelved = ""
  /** Another window has taken it. It comes back when that one closes. */
  private isLent = false
  private askedAt = 0
  private triedAt = 0
  private lookedAt = 0
  private wifi: Wifi | undefined

  constructor(
    private readonly build: Build,
    private setup: Partial<Setup>,
    private readonly shelf: Shelf,
    private readonly window: string,
    private firstGame?: string,
    private readonly network?: Network,
  ) {
    if (firstGame) startingIn(build.games, {}, firstGame)
  }

  /** Without notes, as on a full disk, each window plays on by itself, and merging keeps what both save. */
  private get note(): { holder: string; asker?: string } {
    try {
      const [holder, asker] = this.shelf.readNote().split(WANTED)
      return { holder, asker }
    } catch {
      return { holder: "" }
    }
  }

  private writeNote(note: string): void {
    try {
      this.shelf.writeNote(note)
    } catch {}
  }

  /** Asks for the handheld. `poll` brings it. */
  ask(now: number): void {
    if (this.place !== "elsewhere") return
    const { holder } = this.note
    this.place = "asked for"
    this.isLent = false
    this.askedAt = now
    if (holder && holder !== this.window) this.writeNote(holder + WANTED + this.window)
    this.poll(now)
  }

  /** Call several times a second. */
  poll(now: number): void {
    if (this.unkept && now - this.triedAt >= RETRY_MS) {
      this.triedAt = now
      this.keep()
    }
    const { holder, asker } = this.note
    if (this.place === "asked for") {
      const isFree = !holder || holder === this.window || this.shelf.isGone(holder)
      if (isFree || now - this.askedAt >= HAND_OVER_MS) this.take()
    } else if (this.place === "here" && holder && (holder !== this.window || asker)) {
      this.letGo()
      this.isLent = true
    } else if (this.isLent && (!holder || this.shelf.isGone(holder))) this.ask(now)
    else if (this.place === "here" && now - this.lookedAt >= LOOK_MS) {
      this.lookedAt = now
      this.catchUpWithShelf()
    }
  }

  /** Undefined while the shelf cannot be read. The next write says why. */
  private tryReading(): Saves | undefined {
    try {
      return this.shelf.read()
    } catch {
      return undefined
    }
  }

  /** That takes a restart, which must not end a race or a look at the past. */
  private catchUpWithShelf(): void {
    const { live } = this
    if (!live || live.handheld.isOnline || live.isHalted || this.isRewound) return
    const stored = this.tryReading()
    if (!stored || JSON.stringify(stored) === this.shelved) return
    this.putDown()
    this.reload()
  }

  private take(): void {
    this.writeNote(this.window)
    this.place = "here"
    if (!this.live) this.start(this.shelf.read())
    else if (JSON.stringify(this.tryReading() ?? this.kept) !== this.shelved) this.reload()
  }

  private start(saves: Saves, stored = saves): void {
    const { live: old, network } = this
    this.wifi?.hangUp()
    const handheld = new Handheld(this.build, {
      ...this.setup,
      config: { ...this.setup.config, wakes: "key", ...(network && withServer(network.address)) },
      saves: this.firstGame ? startingIn(this.build.games, saves, this.firstGame) : saves,
    })
    this.wifi = network && new Wifi(handheld, network.dial)
    this.firstGame = undefined
    const { online: _onlyOnce, ...config } = this.setup.config ?? {}
    this.setup = { ...this.setup, config }
    this.kept = stored
    this.shelved = JSON.stringify(stored)
    this.isRewound = false
    handheld.onSave = () => {
      if (this.isRewound) return
      this.unkept = handheld.saves
      if (!this.fault) this.keep()
    }
    this.live = new LiveHandheld(handheld)
    this.onHandheld?.(this.live, old)
    handheld.boot()
  }

  private keep(): void {
    if (!this.fault && JSON.stringify(this.unkept) === JSON.stringify(this.kept)) this.unkept = undefined
    if (!this.unkept) return
    try {
      const stored = this.shelf.read()
      const merged = mergeChanges(this.build.games, stored, this.kept, this.unkept)
      this.shelf.write(merged)
      // If another window's changes went in, this handheld is out of date.
      this.shelved = JSON.stringify(stored) === this.shelved ? JSON.stringify(this.shelf.read()) : ""
      this.kept = this.unkept
      this.unkept = this.fault = undefined
    } catch (error) {
      this.fault = (error as Error).message
    }
  }

  /** Pauses the round, and keeps all. If the clock is stopped, none of that shows. */
  putDown(): void {
    const { live } = this
    // The present was kept before the past was shown, and the past must never take its place.
    if (live && this.place === "here" && !live.rewinder.showsPast) {
      const save = (): void => {
        if (!live.handheld.hasPanicked) live.putDown()
        // While its clock was stopped, a round may have been kept that the handheld itself never saved.
        live.handheld.onSave?.()
      }
      if (live.isHalted) live.rewinder.aside(save)
      else save()
      // Keys that were let go in the aside are down again after it.
      if (live.isHalted) live.fingers.releaseAll()
    }
    this.keep()
  }

  /** Stops the clock, and shows an earlier step. */
  seek(time: number): void {
    const { live } = this
    if (!live || live.handheld.isOnline) return
    live.isHalted = true
    this.putDown()
    live.rewinder.seek(time)
  }

  /** Makes what shows the present. Call it before anything is done to the handheld. */
  leavePast(): void {
    if (this.live?.rewinder.goOn()) this.isRewound = true
  }

  /** Puts the handheld down, and leaves it to whichever window asks next. */
  letGo(): void {
    this.putDown()
    this.wifi?.hangUp()
    const { holder, asker = "" } = this.note
    if (holder === this.window) this.writeNote(asker)
    this.place = "elsewhere"
  }

  private withUnkept(stored: Saves): Saves {
    return mergeChanges(this.build.games, stored, this.kept, this.unkept ?? this.kept)
  }

  /** All that a player has, kept or not. */
  get saves(): Saves {
    return this.withUnkept(this.tryReading() ?? this.kept)
  }

  /** Starts afresh from all that the player has, which ends a rewound run. */
  reload(): void {
    const stored = this.tryReading() ?? this.kept
    const saves = this.withUnkept(stored)
    this.unkept &&= saves
    this.start(saves, stored)
  }

  /** If it throws, nothing has changed. The window that has the handheld finds the new saves by itself. */
  import(file: Saves): void {
    const merged = (): Saves => mergeImported(this.build.games, this.withUnkept(this.shelf.read()), file)
    // Tried first, so that a file that is refused does not even pause the game.
    new Handheld(this.build, { saves: merged() }).boot()
    this.putDown()
    this.shelf.write(merged())
    this.unkept = this.fault = undefined
    // Online, the restart waits until the player is back.
    if (this.place === "here" && !this.live?.handheld.isOnline) this.reload()
  }
}
