import { clock } from "../../hardware/loop"
import { writeSocket } from "../../hardware/socket"
import { drawnAhead } from "../drawn-ahead"
import { Ask, BODY_AT, MOST_FRAMES_KEPT, NOTE_BYTES, Note } from "./protocol"

// The inputs of a ranked round's clock, kept until the server has them. Taking a note never touches the socket.
// One frame is on its way at a time, since the runtime drops writes that come too fast.

const FRAME_BYTES = BODY_AT + 63 * NOTE_BYTES

/** The frames of notes that the server has not confirmed. Undefined if no round counts at present. */
export let kept: Buffer[]
let framesTaken: number
/** The server has all, and waits for the next. */
export let isAwaited: boolean
/** The frame that is being filled. */
let frame: Buffer
let filled: number
let lastAt: number
let ticks: number

export function startNotes(): void {
  kept = []
  isAwaited = false
  frame = Buffer.alloc(FRAME_BYTES)
  frame[1] = Ask.Notes
  filled = BODY_AT
  framesTaken = ticks = 0
  lastAt = clock()
}

function sendNext(): void {
  isAwaited = !kept.length
  if (!isAwaited) writeSocket(kept[0])
}

export function sendNotes(): void {
  if (!kept) return
  frame[0] = filled - 1
  if (kept.push(frame.slice(0, filled)) > MOST_FRAMES_KEPT - drawnAhead.hints.length) kept = undefined
  else if (isAwaited) sendNext()
  filled = BODY_AT
}

function addFourBytes(value: number): void {
  if (filled === FRAME_BYTES) sendNotes()
  frame.setAt(filled, "i32", value)
  filled += NOTE_BYTES
}

/** `what` is a Note or a key. */
export function takeNote(what: number, at: number): void {
  if (what === Note.Tick) ticks += 1
  else if (kept) {
    addFourBytes(what | (ticks << 8) | ((at - lastAt) << 16))
    ticks = 0
    lastAt = at
  }
}

export function endNotes(score: number): void {
  takeNote(Note.End, clock())
  if (kept) addFourBytes(score)
  sendNotes()
}

/** The call has ended, and the next one must first say what the server has. */
export function holdNotes(): void {
  isAwaited = false
}

/** Takes the body of a Taken. False if the server waits for notes that are lost. */
export function takeReceipt(body: Buffer): boolean {
  if (!body.length) kept = frame = undefined
  if (!kept) return !body.length
  const taken = body.getAt(0, "i32")
  kept.insert(0, framesTaken - taken)
  framesTaken = taken
  sendNext()
  return true
}
