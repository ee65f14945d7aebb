import { randomInt } from "node:crypto"
import {
  Ask,
  Ending,
  LINK_ID_BYTES,
  PING_BYTES,
  PING_MS,
  PROOF_BYTES,
  SILENCE_MS,
  Tell,
} from "../../src/console/link/protocol"
import type { Cancel } from "../clock"
import type { Services } from "../services"
import { FrameReader, frame } from "./frames"

/** A TCP, TLS or WebSocket connection. */
export interface Transport {
  write(bytes: Buffer): void
  /** How many written bytes the system has not taken yet. */
  unsent(): number
  /** Hangs up after the last byte. */
  end(ending: Ending): void
  destroy(): void
}

export interface Handler {
  /** The body has the length that belongs to its kind. */
  onFrame(kind: Ask, body: Buffer): void
  onClose(): void
}

const ANY_LENGTH = [Ask.Game, Ask.Notes]
const BODY_BYTES: Partial<Record<Ask, number>> = {
  [Ask.Hello]: 1,
  [Ask.Pong]: PING_BYTES,
  [Ask.Proof]: LINK_ID_BYTES + PROOF_BYTES,
  [Ask.Choose]: 2,
  [Ask.Command]: 1,
  [Ask.Leave]: 0,
  [Ask.ProofAgain]: LINK_ID_BYTES + PROOF_BYTES,
}
const LAST_WORDS_MS = 1000

/** One handheld's stream. It cuts off whatever is malformed, too frequent, silent or never reads. */
export class Wire {
  handler?: Handler
  /** The id of the link or the session that it has shown. */
  credential?: string
  isOpen = true
  /** The handheld made this call by itself, and is not back in yet. */
  isCallingBack = false
  private readonly reader = new FrameReader((kind, body) => this.take(kind, body))
  private gathered?: Buffer[]
  private allowance: number
  private allowedAt: number
  /** The Ping that is still to come back. Only a client that reads can know it. */
  private ping?: Buffer
  private pingedAt = 0
  /** What waits for the next Ping to come back, and for the present one. */
  private unconfirmed: (() => void)[] = []
  private confirmedByPing: (() => void)[] = []
  private stopTimer?: Cancel

  constructor(
    private readonly transport: Transport,
    private readonly services: Pick<Services, "clock" | "limits" | "logError">,
    private readonly onShut: () => void,
  ) {
    this.allowance = services.limits.frameBurst
    this.allowedAt = services.clock.now()
  }

  receive(chunk: Buffer): void {
    if (!this.isOpen) return
    const { clock, limits } = this.services
    const now = clock.now()
    const earned = ((now - this.allowedAt) * limits.framesPerSecond) / 1000
    this.allowance = Math.min(limits.frameBurst, this.allowance + earned)
    this.allowedAt = now
    try {
      // An empty WebSocket message holds no frame, and must not be free.
      if (!chunk.length || !this.reader.read(chunk)) this.refuse()
    } catch (error) {
      this.fail(error)
    }
  }

  send(bytes: Buffer): void {
    if (!this.isOpen || this.gathered?.push(bytes)) return
    this.transport.write(bytes)
    if (this.transport.unsent() > this.services.limits.unreadBytes) this.drop()
  }

  /** What `act` sends goes in one packet. */
  together(act: () => void): void {
    const gathered: Buffer[] = []
    this.gathered = gathered
    act()
    this.gathered = undefined
    this.send(Buffer.concat(gathered))
  }

  /** Calls `act` once the handheld has had all that was sent so far, unless the link breaks first. */
  whenHeard(act: () => void): void {
    this.unconfirmed.push(act)
    if (!this.ping) this.beat()
  }

  startHeartbeat(): void {
    this.stopTimer = this.services.clock.every(PING_MS, () => this.beat())
  }

  end(ending: Ending, text = ""): void {
    if (!this.isOpen) return
    this.transport.write(frame(Tell.End, ending, text))
    this.transport.end(ending)
    this.shut()
    this.stopTimer = this.services.clock.after(LAST_WORDS_MS, () => this.transport.destroy())
  }

  refuse(): void {
    this.end(Ending.Misuse, "The server cannot read this handheld")
  }

  /** One that is calling back goes on trying, since its seat may outlast the fault. */
  fail(error: unknown): void {
    this.services.logError(error)
    if (this.isCallingBack) this.drop()
    else this.end(Ending.Fault, "The server has a fault. Try again later")
  }

  /** Hangs up without a word, so that a handheld calls back. Also call it when the transport has closed. */
  drop(): void {
    this.transport.destroy()
    this.shut()
  }

  private shut(): void {
    this.stopTimer?.()
    if (!this.isOpen) return
    this.isOpen = false
    this.onShut()
    // Later, since a table may be in the midst of sending to all its players.
    queueMicrotask(() => this.handler?.onClose())
  }

  private take(kind: Ask, body: Buffer): void {
    if (!this.isOpen) return
    if (--this.allowance < 0) this.end(Ending.Misuse, "This handheld sent too much, too fast")
    else if (body.length !== BODY_BYTES[kind] && !ANY_LENGTH.includes(kind)) this.refuse()
    else if (kind !== Ask.Pong) this.handler?.onFrame(kind, body)
    else if (this.ping?.equals(body)) this.takePong()
    else this.refuse()
  }

  private takePong(): void {
    this.ping = undefined
    for (const act of this.confirmedByPing.splice(0)) act()
    if (this.unconfirmed.length) this.beat()
  }

  private beat(): void {
    const now = this.services.clock.now()
    if (!this.ping) {
      this.ping = Buffer.from(Array.from({ length: PING_BYTES }, () => randomInt(256)))
      this.pingedAt = now
      this.confirmedByPing = this.unconfirmed.splice(0)
      this.send(frame(Tell.Ping, this.ping))
    } else if (now - this.pingedAt >= SILENCE_MS) this.drop()
  }
}
