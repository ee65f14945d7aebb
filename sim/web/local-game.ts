import type { Build, GameInfo } from "../core/build"
import type { KeyName } from "../core/controls"
import type { Keys } from "../core/fingers"
import { Keeper } from "../core/keeper"
import { KeyQueue } from "../core/key-queue"
import type { LiveHandheld } from "../core/live"
import { formatSaves, MAX_SAVES_BYTES, parseSaves, prepareExport } from "../core/saves-text"
import { readAddress, setGameInAddress } from "./address"
import { findServer } from "./dial"
import { Drawer } from "./drawer"
import type { Glass } from "./glass"
import { Inputs } from "./inputs"
import { Meter } from "./meter"
import { download, element, showText } from "./page"
import { playTone } from "./speaker"
import { browserShelf, shelfOfGame } from "./storage"

/** The id of the one game that a server's page has, if it is such a page. */
const ONLY = document.querySelector<HTMLMetaElement>('meta[name="snake-handheld-only"]')?.content
const POLL_MS = 250
const DARKNESS = { asleep: "Asleep. Any key wakes it.", off: "Switched off. Any key switches it on." }
const PAST = "This is the past. Left and right step by 10 ms. Up, down, A or B plays on, and drops what came later."
const HALTED = "The clock is stopped. To start it, press Pause clock in the drawer again."

/** The handheld that runs in this page. */
export class LocalGame {
  private readonly keeper: Keeper
  private readonly drawer: Drawer
  private readonly inputs: Inputs
  private readonly meter = new Meter(element("meter"))
  /** A build that begins with a game of one's own is that game's page. */
  private readonly ownGame?: GameInfo
  private queue?: KeyQueue
  private isReloading = false

  constructor(
    build: Build,
    private readonly glass: Glass,
  ) {
    const { setup, game, fault } = readAddress()
    showText("problem", fault)
    if (build.games[0].kind !== "built-in") {
      this.ownGame = build.games[0]
      document.title = element("name").textContent = this.ownGame.name
    }
    const server = findServer()
    // The panel's notices then name the server as the address bar does.
    if (server) setup.config = { ...setup.config, serverName: location.host }
    const keeperIn = (game = this.ownGame?.id): Keeper =>
      new Keeper(build, setup, ONLY ? shelfOfGame(ONLY) : browserShelf, String(Math.random()), game, server)
    let keeper: Keeper
    try {
      keeper = keeperIn(game)
    } catch (error) {
      showText("problem", (error as Error).message)
      keeper = keeperIn()
    }
    this.keeper = keeper
    this.drawer = new Drawer(keeper, glass, (action) => this.guarded(action))
    keeper.onHandheld = (live) => {
      live.handheld.onTone = playTone
      this.drawer.attach(live)
      const queue = new KeyQueue(live.fingers)
      this.queue = queue
      live.onStep = () => {
        this.drawer.afterStep()
        queue.step()
      }
    }
    this.inputs = new Inputs(
      {
        press: (key) => this.useKey(key, "press"),
        tap: (key) => this.useKey(key, "tap"),
        release: (key) => this.keys?.release(key),
      },
      () => this.guarded(() => keeper.putDown()),
    )
    this.watchWindow()
    element("export").addEventListener("click", () => this.guarded(() => this.exportSaves()))
    element("import").addEventListener("change", ({ target }) => this.importSaves(target as HTMLInputElement))
  }

  private get live(): LiveHandheld | undefined {
    return this.keeper.place === "here" ? this.keeper.live : undefined
  }

  /** While the clock is stopped no queue would move, so keys then go straight to the buttons. */
  private get keys(): Keys | undefined {
    const { live } = this.keeper
    if (!live?.isHalted) return this.queue
    this.queue?.clear()
    return live.fingers
  }

  /** A panic stops the handheld, not the page. */
  private guarded(action: () => void): void {
    try {
      action()
    } catch (error) {
      showText("problem", (error as Error).message)
    }
  }

  private useKey(key: KeyName, how: "press" | "tap"): void {
    this.guarded(() => {
      const { live } = this
      if (!live) this.keeper.ask(performance.now())
      else if (live.handheld.isOff) live.powerCycle()
      else {
        if (live.rewinder.showsPast) this.drawer.takeKeyInPast(key)
        if (!live.rewinder.showsPast) this.keys?.[how](key)
      }
    })
  }

  private watchWindow(): void {
    const { keeper } = this
    const on = (type: string, action: () => void): void => addEventListener(type, () => this.guarded(action))
    const poll = (): void => {
      keeper.poll(performance.now())
      this.followInAddress()
    }
    const putDown = (): void => keeper.putDown()
    on("storage", poll)
    setInterval(() => this.guarded(poll), POLL_MS)
    // A hidden page gets no animation frames, and the server would take its silence for dropping out.
    const stayOnline = (): unknown => document.hidden && this.live?.handheld.isOnline && this.catchUp(performance.now())
    setInterval(stayOnline, POLL_MS)
    // After some minutes its timers too run only once a minute.
    on("heard", stayOnline)
    on("blur", putDown)
    document.addEventListener("visibilitychange", () =>
      this.guarded(() => (document.hidden ? putDown() : keeper.ask(performance.now()))),
    )
    on("pagehide", () => keeper.letGo())
    // The development server is about to reload the page.
    on("rebuilt", () => {
      this.isReloading = true
      // The maker may just have changed the id of their game.
      setGameInAddress(this.gameId === this.ownGame?.id ? undefined : this.gameId)
    })
    on("signedout", () => {
      const onward = ONLY ? `${location.pathname}?online` : `/play/?game=${this.gameId}&online`
      location.assign(`/sign-in?onward=${encodeURIComponent(onward)}`)
    })
    addEventListener("beforeunload", (event) => (keeper.fault || this.isContesting) && event.preventDefault())
    if (!document.hidden) keeper.ask(performance.now())
  }

  private get gameId(): string | undefined {
    return this.keeper.live?.handheld.inspector.read<{ id: string }>("activeGame")?.id
  }

  /** In a race or a ranked round. */
  private get isContesting(): boolean {
    const status = this.live?.handheld.inspector.status
    return !!status?.online && !["online menu", "online notice"].includes(status.screen)
  }

  /** So that a reload leads straight back online. */
  private followInAddress(): void {
    const status = this.live?.handheld.inspector.status
    if (!status || status.screen === "boot" || this.isReloading) return
    setGameInAddress(status.online ? this.gameId : undefined, status.online)
  }

  private exportSaves(): void {
    this.keeper.putDown()
    const { saves, remark } = prepareExport(this.keeper.saves)
    download("snake-handheld-saves.json", formatSaves(saves), "application/json")
    showText("problem", remark)
  }

  private async importSaves(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? []
    try {
      this.keeper.import(parseSaves(new Uint8Array(await file.slice(0, MAX_SAVES_BYTES + 1).arrayBuffer())))
      showText("problem", undefined)
      showText("imported", `${file.name} is imported.`)
    } catch (error) {
      showText("imported", `Cannot import ${file.name}: ${(error as Error).message}. Nothing was changed.`)
    }
    element("imported").scrollIntoView({ block: "nearest" })
    input.value = ""
  }

  private get notice(): string | undefined {
    const { place } = this.keeper
    if (place === "elsewhere") return "The handheld is in use in another tab. Any key brings it here."
    const darkness = this.live?.darkness
    return darkness && DARKNESS[darkness]
  }

  private catchUp(now: number): void {
    this.guarded(() => this.live?.catchUp(now))
  }

  async run(): Promise<void> {
    const { keeper } = this
    while (true) {
      if (keeper.live) this.glass.showPanel(keeper.live.handheld.bus.panel)
      showText("notice", this.notice)
      const { live } = this
      showText("stopped", live?.rewinder.showsPast ? PAST : live?.isHalted ? HALTED : undefined)
      const showsMeter = !!this.ownGame || this.drawer.isOpen
      element("meter").hidden = !showsMeter
      this.meter.follow(showsMeter && !live?.isHalted ? live?.handheld : undefined)
      showText(
        "unsaved",
        keeper.fault &&
          `Not saved: ${keeper.fault} Play on: it is saved as soon as it can be. Export saves works meanwhile.`,
      )
      element("rewound").hidden = !keeper.isRewound
      const now = await new Promise(requestAnimationFrame)
      this.inputs.pollGamepads()
      if (!document.hidden) this.catchUp(now)
    }
  }
}
