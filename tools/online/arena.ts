import { createHash } from "node:crypto"
import { type Server, type Settings, startServer } from "../../server/start"
import { withServer } from "../../sim/core/board-config"
import type { Build } from "../../sim/core/build"
import type { KeyName } from "../../sim/core/controls"
import { type Handheld, STEP_MS } from "../../sim/core/handheld"
import { withRecord } from "../../sim/core/records"
import type { Saves } from "../../sim/core/saves"
import type { Setup } from "../../sim/core/setup"
import { type Weather, Wifi } from "../../sim/core/wifi"
import { navigator } from "../../sim/harness/games/navigator/index"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { Sight } from "../../sim/harness/sight"
import type { Subject } from "../../sim/harness/subject"
import { dialFromNode } from "../../sim/terminal/dial"
import { LINK_KEY, LINK_SERVER_BYTES } from "../../src/console/saves/record-format"
import type { Seat } from "../../src/games/navigator/rules/controls"
import { servedBuild } from "../load-build"
import { inScratchFolder } from "../scratch"
import { ManualClock } from "./manual-clock"
import { repeatableSeeds } from "./seeds"

type Named = Pick<Subject, "name">
export type ManualServer = Server & { clock: ManualClock }

const HOST = "127.0.0.1"
const TAP_MS = 50
const PATIENCE_MS = 20_000

/** Runs `work` beside a real server on a manual clock. A fault of the server's fails it. */
export function besideServer<T>(settings: Partial<Settings>, work: (server: ManualServer) => Promise<T>): Promise<T> {
  return inScratchFolder(async (data) => {
    const clock = new ManualClock()
    const faults: unknown[] = []
    const logError = (fault: unknown): number => faults.push(fault)
    const server = await startServer({
      host: HOST,
      port: 0,
      data,
      ...servedBuild(),
      clock,
      drawSeed: repeatableSeeds(),
      logError,
      ...settings,
    })
    try {
      const result = await work({ ...server, clock })
      if (faults.length) throw faults[0]
      return result
    } finally {
      await server.stop()
    }
  })
}

export const playsOnline = ({ games }: Build): boolean => games.some(({ folder }) => folder === "navigator")

export const addressOf = ({ port }: { port: number }): string => `tcp://${HOST}:${port}`

/** Makes an account, and returns the secret of a handheld that is linked to it. */
export async function linkedSecret({ services: { accounts } }: Server, name: string): Promise<Buffer> {
  const account = (await accounts.named(name)) ?? (await accounts.create(name, crypto.randomUUID()))
  const link = account && (await accounts.linked(await accounts.link(account.id, "Virtual")))
  if (!link) throw new Error(`The server did not link a handheld for ${name}`)
  return link.secret
}

/** The saves, with those of a handheld that is linked to an account of this name. */
export async function withLink(saves: Saves, server: Server, name: string): Promise<Saves> {
  const mark = createHash("sha256").update(addressOf(server)).digest().subarray(0, LINK_SERVER_BYTES)
  return withRecord(saves, LINK_KEY, { version: 1, data: Buffer.concat([await linkedSecret(server, name), mark]) })
}

/** Virtual handhelds and a real server, which keep one virtual time and talk over real sockets. */
export class Arena {
  readonly handhelds = new Set<Handheld>()

  constructor(
    /** Of the handhelds that are added from now on. */
    public build: Build,
    public server: ManualServer,
  ) {}

  /** A handheld at a game's start screen, flashed with the server's address unless `setup` says otherwise. */
  add(setup: Partial<Setup> = {}, weather?: Weather, game: Named = navigator): Racer {
    const config = withServer(addressOf(this.server))
    const { handheld } = playBytecode(this.build, game as Subject, { seed: this.handhelds.size + 1, config, ...setup })
    this.handhelds.add(handheld)
    return new Racer(this, handheld, new Wifi(handheld, dialFromNode, weather))
  }

  /** One that is linked to an account of this name, at the server's first menu. */
  async enter(name: string, setup: Partial<Setup> = {}, weather?: Weather, game?: Named): Promise<Racer> {
    const racer = this.add({ saves: await withLink({}, this.server, name), ...setup }, weather, game)
    await racer.goOnline(`Online ${name}`)
    return racer
  }

  remove(handheld: Handheld): void {
    handheld.onSocket?.close()
    this.handhelds.delete(handheld)
  }

  async wait(ms: number): Promise<void> {
    for (let left = ms; left > 0; left -= STEP_MS) {
      for (const handheld of this.handhelds) handheld.step()
      await this.server.clock.pass(STEP_MS)
    }
  }

  async until(condition: () => unknown, complaint: () => string, ms = PATIENCE_MS): Promise<void> {
    for (let left = ms; !condition(); left -= STEP_MS) {
      if (left <= 0) throw new Error(complaint())
      await this.wait(STEP_MS)
    }
  }
}

/** A person with a handheld in the arena, who presses its buttons and reads its panel. */
export class Racer {
  readonly sight: Sight

  constructor(
    private readonly arena: Arena,
    readonly handheld: Handheld,
    readonly wifi: Wifi,
  ) {
    this.sight = new Sight(handheld)
  }

  get screen(): string {
    return this.handheld.inspector.status.screen
  }

  /** All the text on the panel: the status row, and then a line for each row. */
  get text(): string {
    return [this.sight.status, ...this.sight.rows].join("\n")
  }

  /** During a race. */
  get seat(): Seat {
    const seat = this.handheld.inspector.read<Seat>("seat")
    return seat && { ...seat, view: Buffer.from(seat.view) }
  }

  async hold(keys: KeyName[], ms: number): Promise<void> {
    for (const key of keys) this.handheld.setKey(key, true)
    await this.arena.wait(ms)
    for (const key of keys) this.handheld.setKey(key, false)
    await this.arena.wait(TAP_MS)
  }

  async tap(...keys: KeyName[]): Promise<void> {
    for (const key of keys) await this.hold([key], TAP_MS)
  }

  shows(words: string, ms?: number): Promise<void> {
    const isShown = (): boolean => this.sight.flushed && this.text.includes(words)
    return this.arena.until(isShown, () => `The panel does not show "${words}", but:\n${this.text}`, ms)
  }

  /** Picks a row of a menu by the start of its text. */
  async choose(label: string, thenShows: string): Promise<void> {
    await this.shows(label)
    for (let tries = 0; !this.text.includes(`> ${label}`); tries++) {
      if (tries > this.sight.rows.length) throw new Error(`The cursor does not reach "${label}" in:\n${this.text}`)
      await this.tap("down")
    }
    await this.tap("right")
    await this.shows(thenShows)
  }

  /** From any screen of a game, or from its menu. */
  async goOnline(thenShows: string): Promise<void> {
    if (this.screen !== "pause menu") await this.tap("pause")
    await this.choose("Online", thenShows)
  }
}
