import { randomBytes } from "node:crypto"
import {
  Ask,
  CHALLENGE_BYTES,
  Ending,
  LINK_ID_BYTES,
  PROTOCOL_VERSION,
  SILENCE_MS,
  Tell,
} from "../../src/console/link/protocol"
import type { Cancel } from "../clock"
import type { Address, Message } from "../cluster/messages"
import { frame } from "../net/frames"
import type { Caller } from "../net/listener"
import type { Handler, Wire } from "../net/wire"
import type { Services } from "../services"
import type { Account } from "../store/accounts"
import type { FindHost, Host } from "./guest"
import * as menus from "./menus"
import type { Screen } from "./screen"

enum Stage {
  Greeting,
  Naming,
  Finding,
  Proving,
  Linking,
}

/** A connection that has no account yet. It proves a link or a session, or shows a code until it is linked. */
export class Visitor implements Handler {
  private stage = Stage.Greeting
  private readonly challenge = randomBytes(CHALLENGE_BYTES)
  private readonly address: Address
  private code?: string
  private host!: Host
  private cancelTimer: Cancel

  constructor(
    private readonly wire: Wire,
    private readonly screen: Screen,
    private readonly caller: Caller,
    private readonly services: Services,
    private readonly hostOf: FindHost,
    private readonly admit: (account: Account, host: Host) => void,
  ) {
    this.address = services.cluster.open((message) => this.receive(message).catch((error) => wire.fail(error)))
    this.cancelTimer = services.clock.after(SILENCE_MS, () => wire.drop())
  }

  onFrame(kind: Ask, body: Buffer): void {
    const isProof = kind === Ask.Proof || kind === Ask.ProofAgain
    if (kind === Ask.Hello && this.stage === Stage.Greeting) this.greet(body[0])
    else if (kind === Ask.Game && this.stage === Stage.Naming) this.findHost(body.toString()).catch(this.fail)
    else if (isProof && this.stage === Stage.Proving) this.identify(body, kind === Ask.ProofAgain).catch(this.fail)
    else if (kind === Ask.Hello || kind === Ask.Game || isProof || this.stage < Stage.Proving) this.wire.refuse()
    // What is left is a key's work, and a player may press keys while the handheld calls back.
    else if (kind === Ask.Choose) this.screen.answer(body[0], body[1]).catch(this.fail)
  }

  onClose(): void {
    this.cancelTimer()
    this.withdrawCode()
    this.screen.close()
    this.services.cluster.close(this.address)
  }

  private readonly fail = (error: unknown): void => this.wire.fail(error)
  private readonly leave = (): void => this.wire.end(Ending.Left)

  private greet(version: number): void {
    const older = version < PROTOCOL_VERSION ? "this handheld" : "the server"
    if (version === PROTOCOL_VERSION) this.stage = Stage.Naming
    else this.wire.end(Ending.Version, `Versions differ. Update ${older}`)
  }

  private async findHost(words: string): Promise<void> {
    const [, id = "", fingerprint] = /^([\w-]+) (\w+)$/.exec(words) ?? []
    const { only = id } = this.caller
    this.stage = Stage.Finding
    const host = id === only ? await this.hostOf(id, fingerprint) : "This page plays only its own game"
    if (typeof host === "string") this.wire.end(Ending.Version, host)
    else if (this.wire.isOpen) this.challengeFor(host)
  }

  private challengeFor(host: Host): void {
    this.host = host
    this.stage = Stage.Proving
    this.wire.send(frame(Tell.Challenge, this.challenge))
    this.wire.startHeartbeat()
  }

  private async identify(body: Buffer, callsBack: boolean): Promise<void> {
    const { accounts } = this.services
    const link = body.toString("hex", 0, LINK_ID_BYTES)
    const hasSecret = /[^0]/.test(link)
    this.stage = Stage.Linking
    this.wire.isCallingBack = callsBack
    // Named before it is checked, so that a revocation in the meantime is not missed.
    this.wire.credential = this.caller.session
    let account = this.caller.session ? await accounts.inSession(this.caller.session) : undefined
    if (hasSecret && !this.caller.isOurPage) {
      this.wire.credential = link
      account = await accounts.withProof(link, this.challenge, body.subarray(LINK_ID_BYTES))
    }
    if (!this.wire.isOpen) return
    if (account) return this.enter(account)
    this.wire.isCallingBack = false
    if (this.caller.isOurPage) this.wire.end(Ending.SignedOut, "Sign in to play online")
    else if (hasSecret) this.offer(menus.unlinked)
    else await this.showCode()
  }

  /** Waits a while for the player to ask for a code. */
  private offer(menu: typeof menus.unlinked): void {
    this.screen.show(() => menu(() => this.showCode(), this.leave))
    this.afterCodeLifetime(() => this.wire.end(Ending.Busy, "Not linked in time"))
  }

  private async showCode(): Promise<void> {
    const { codes, quotas } = this.services
    this.screen.close()
    if (await quotas.spend("codesShownByAddress", this.caller.network)) {
      this.wire.end(Ending.Busy, "Too many codes. Try again later")
      return
    }
    const code = await codes.issue(this.address)
    this.code = code
    if (!this.wire.isOpen) return this.withdrawCode()
    this.screen.show(() => menus.code(code, this.caller.page, this.leave))
    this.afterCodeLifetime(() => {
      this.withdrawCode()
      this.offer(menus.codeExpired)
    })
  }

  private afterCodeLifetime(act: () => void): void {
    this.cancelTimer()
    this.cancelTimer = this.services.clock.after(this.services.limits.codeMs, act)
  }

  private withdrawCode(): void {
    // If the hub is away, the code expires there by itself.
    if (this.code) this.services.codes.withdraw(this.code).catch(() => {})
    this.code = undefined
  }

  private async receive(message: Message): Promise<void> {
    if (message.kind !== "linked") return
    this.wire.credential = message.link
    const found = await this.services.accounts.linked(message.link)
    if (!found || !this.wire.isOpen) return
    this.wire.send(frame(Tell.Secret, found.secret))
    this.enter(found.account)
  }

  private enter(account: Account): void {
    this.onClose()
    this.admit(account, this.host)
  }
}
