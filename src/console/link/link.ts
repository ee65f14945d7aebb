import { boardSetting } from "../../hardware/board"
import { breathe, clock, wake } from "../../hardware/loop"
import {
  closeSocket,
  openSocket,
  readSocket,
  SocketFault,
  SocketState,
  socket,
  writeSocket,
} from "../../hardware/socket"
import { NEVER } from "../../shell/input"
import { filledIn, split } from "../../shell/strings"
import { dropEvents, postLinkEvent } from "../event-queue"
import { EARLY_MS, linkWork } from "../events"
import { notePress } from "../power"
import { LINK_KEY, LINK_SERVER_BYTES } from "../saves/record-format"
import { openSave, type Save, writeSave } from "../saves/records"
import { sha256 } from "../sha256"
import { holdNotes, kept, startNotes, takeReceipt } from "./notes"
import {
  BACK_ONLY,
  CONNECTING,
  ENDED,
  HOLD_TO_LEAVE,
  LINK_LOST,
  NOT_SET_UP,
  noticeOf,
  TRY_AGAIN,
  TRYING,
  UNREADABLE,
} from "./notices"
import {
  Ask,
  BODY_AT,
  Ending,
  LINK_ID_BYTES,
  MAX_ROWS,
  MenuStyle,
  PING_MS,
  PROOF_BYTES,
  PROTOCOL_VERSION,
  SECRET_BYTES,
  SILENCE_MS,
  Tell,
} from "./protocol"

// The handheld's end of the protocol. It draws nothing: it keeps what the screens should show.

/** After this long without a word from the server, the player is told. */
export const STALL_MS = PING_MS + 1000
const RETRY_MS = 1500
/** Twice as long as a seat is kept, and time enough for a board to find its network after power-on. */
const GIVE_UP_MS = 60000
const FRAMES_A_BREATH = 6

export enum Stage {
  /** The server's menu is up. */
  Lobby,
  Racing,
  /** A notice is up, and the link tries again by itself. */
  Calling,
  /** A notice is up, and the link tries again when the player says so. */
  Ended,
}

export interface Link {
  stage: Stage
  /** The player wants to go back to the game's menu. */
  isLeft: boolean
  /** Another screen has to be put up. */
  isNew: boolean
  /** The menu or the view that is up has changed. */
  changed: boolean
  title: string
  rows: string[]
  isText: boolean
  serial: number
  /** The seat's. It changes only when it is whole. */
  view: Buffer
  commandsRun: number
  /** The body of a Round that is still to be played. */
  round?: Buffer
  /** Of the ranked round that has ended, until the server has told its result. */
  lastScore?: number
  /** As a Game frame names it. */
  game: string
  heardAt: number
  /** When `tendLink` is next needed, even if nothing arrives. */
  dueAt: number
}

/** Undefined while offline. */
export let link: Link
let secretSave: Save
let shownNotice: string
/** The start of a frame whose rest has not arrived. */
let partFrame: Buffer
let nextRows: string[]
let nextView: Buffer
let raceBegins: boolean
/** How far the present call has got; Closed between calls. */
let call: SocketState
let giveUpAt: number
/** The link has broken, and a seat or a score may be waiting for it. */
export let callsBack: boolean

/** `concat` would bring three times as much code with it. */
function joined(first: Buffer, second: Buffer): Buffer {
  // A slice is padded past the end, unless it is of an empty buffer.
  const both = first.slice(0, first.length + second.length)
  both.set(second, first.length)
  return both
}

function showNotice(stage: Stage, notice: string): void {
  if (stage === link.stage && notice === shownNotice) return
  shownNotice = notice
  const parts = split(notice, "|")
  const text = filledIn(parts[1], "*", boardSetting("serverName") ?? boardSetting("server"))
  let keys = callsBack ? HOLD_TO_LEAVE : TRYING
  if (stage === Stage.Ended) keys = notice === NOT_SET_UP ? BACK_ONLY : TRY_AGAIN
  link.stage = stage
  link.isNew = link.isText = true
  link.title = parts[0]
  link.rows = [text, keys]
}

function hangUp(dueAt: number): void {
  closeSocket()
  holdNotes()
  call = SocketState.Closed
  partFrame = undefined
  nextRows = []
  link.dueAt = dueAt
}

export function endLink(notice: string): void {
  hangUp(NEVER)
  takeReceipt(hex``)
  showNotice(Stage.Ended, notice)
}

export function startCalling(): void {
  giveUpAt = clock() + GIVE_UP_MS
  callsBack = false
  hangUp(0)
  if (boardSetting("server")) showNotice(Stage.Calling, CONNECTING)
  else endLink(NOT_SET_UP)
}

export function openLink(game: string, viewBytes: number): void {
  link = { stage: Stage.Ended, game, view: Buffer.alloc(viewBytes) } as Link
  startCalling()
}

export function closeLink(): void {
  closeSocket()
  dropEvents(true)
  takeReceipt(hex``)
  link = secretSave = partFrame = nextRows = nextView = shownNotice = undefined
}

export function ask(kind: Ask, ...body: number[]): void {
  writeSocket(Buffer.from([1 + body.length, kind, ...body]))
}

/** A secret is kept with the mark of its server. Else a second server could relay its challenge, and play as the owner. */
function serverMark(): Buffer {
  return sha256(boardSetting("server")).slice(0, LINK_SERVER_BYTES)
}

function prove(challenge: Buffer): void {
  const stored = secretSave.data
  const isOurs = stored && stored.slice(SECRET_BYTES).toString("hex") === serverMark().toString("hex")
  const secret = isOurs ? stored.slice(0, SECRET_BYTES) : Buffer.alloc(SECRET_BYTES)
  const frame = Buffer.alloc(BODY_AT + LINK_ID_BYTES + PROOF_BYTES)
  frame[0] = frame.length - 1
  frame[1] = callsBack ? Ask.ProofAgain : Ask.Proof
  frame.blitAt(BODY_AT, secret, 0, LINK_ID_BYTES)
  frame.set(sha256(challenge, secret), BODY_AT + LINK_ID_BYTES)
  writeSocket(frame)
}

function takeMenu(body: Buffer): void {
  const style = body[1]
  if (style === MenuStyle.Fresh || style === MenuStyle.Text || link.stage !== Stage.Lobby) link.isNew = true
  link.stage = Stage.Lobby
  link.changed = true
  link.isText = style >= MenuStyle.Text
  link.serial = body[0]
  link.title = body.slice(2).toString()
  link.rows = nextRows
  nextRows = []
  if (!kept) link.lastScore = undefined
}

function takeView(commandsRun: number): void {
  if (raceBegins) link.isNew = true
  raceBegins = false
  link.stage = Stage.Racing
  link.changed = true
  link.commandsRun = commandsRun
  link.view.set(nextView)
}

/** Takes a whole frame, with its length. `readFrames` handles the frequent kinds itself, which is faster. */
async function takeFrame(frame: Buffer): Promise<void> {
  const kind = frame[1]
  const body = frame.slice(BODY_AT)
  if (kind === Tell.Ping) writeSocket(frame)
  else if (kind === Tell.Menu && nextRows.length) takeMenu(body)
  else if (kind === Tell.Race) {
    nextView = Buffer.alloc(link.view.length)
    raceBegins = true
  } else if (kind === Tell.Round) {
    startNotes()
    link.round = body
    link.isNew = true
  } else if (kind === Tell.Taken) {
    if (!takeReceipt(body)) ask(Ask.Leave)
  } else if (kind === Tell.Wake) notePress(clock())
  else if (kind === Tell.Challenge) prove(body)
  else if (kind === Tell.Secret && body.length === SECRET_BYTES) {
    secretSave.data = joined(body, serverMark())
    await writeSave(secretSave, secretSave.data)
  } else if (kind === Tell.End) {
    endLink(ENDED + body.slice(1).toString())
    link.isLeft = body[0] === Ending.Left
  } else endLink(UNREADABLE)
}

async function readFrames(): Promise<void> {
  let untilBreath = FRAMES_A_BREATH
  for (let bytes = readSocket(); bytes; bytes = readSocket()) {
    link.heardAt = clock()
    link.dueAt = link.heardAt + SILENCE_MS
    if (partFrame) bytes = joined(partFrame, bytes)
    let at = 0
    while (at < bytes.length) {
      const next = at + 1 + bytes[at]
      const kind = bytes[at + 1]
      // Another kind of server greets with text. That shows in the second byte, without waiting for a whole frame.
      if (kind > Tell.Wake) return endLink(UNREADABLE)
      if (next > bytes.length) break
      if (!--untilBreath) {
        untilBreath = FRAMES_A_BREATH
        await breathe()
      }
      const bodyAt = at + BODY_AT
      if (kind === Tell.Patch && nextView && next > bodyAt + 2) {
        nextView.blitAt(bytes.getAt(bodyAt, "u16"), bytes, bodyAt + 2, next - bodyAt - 2)
      } else if (kind === Tell.Show && nextView) takeView(bytes[bodyAt])
      else if (kind === Tell.Row && nextRows.length < MAX_ROWS) nextRows.push(bytes.slice(bodyAt, next).toString())
      else {
        await takeFrame(bytes.slice(at, next))
        if (link.stage >= Stage.Ended) return
      }
      at = next
    }
    partFrame = at < bytes.length ? bytes.slice(at) : undefined
  }
}

function onSocketChange(): void {
  if (!linkWork.run) postLinkEvent()
  else linkWork.dueAt = Math.min(linkWork.dueAt, clock())
  wake()
}

function callAgainLater(now: number): void {
  hangUp(now + RETRY_MS)
  if (link.stage < Stage.Calling) {
    giveUpAt = now + GIVE_UP_MS
    callsBack = true
    showNotice(Stage.Calling, LINK_LOST)
  } else if ((now >= giveUpAt && !kept) || socket.fault === SocketFault.RadioOff) endLink(noticeOf(socket.fault))
  else showNotice(Stage.Calling, noticeOf(socket.fault))
}

/** Takes in all that has arrived, and does what is due. */
export async function tendLink(): Promise<void> {
  if (link.stage >= Stage.Ended) return
  if (!call && clock() + EARLY_MS >= link.dueAt) {
    if (!secretSave) secretSave = await openSave(LINK_KEY, 1)
    await breathe()
    call = SocketState.Opening
    link.dueAt = clock() + SILENCE_MS
    openSocket(boardSetting("server"), onSocketChange)
  }
  if (call === SocketState.Opening && socket.state === SocketState.Open) {
    call = SocketState.Open
    link.dueAt = clock() + SILENCE_MS
    // In one write, since a second would wait for the first to be acknowledged.
    const { game } = link
    writeSocket(joined(Buffer.from([2, Ask.Hello, PROTOCOL_VERSION, 1 + game.length, Ask.Game]), Buffer.from(game)))
  }
  await readFrames()
  if (call && (!socket.state || clock() + EARLY_MS >= link.dueAt)) callAgainLater(clock())
}
