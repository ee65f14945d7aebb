import { clock } from "../../hardware/loop"
import { writeSocket } from "../../hardware/socket"
import { opened } from "../session"
import { Ask, BODY_AT, NOTE_BYTES } from "./protocol"

// All that a ranked round's clock is told, kept until the server has it. Taking a note never touches the socket.
// One frame is on its way at a time, since the runtime drops writes that come too fast.

/**
 * The heap's budget has room for so many full frames, each with 3 s of a key that repeats or 20 taps. A hint that is drawn ahead
 * takes the room of one. Beyond this, the round counts as far as the server saw it.
 */
const MOST_KEPT = 14
const FRAME_BYTES = BODY_AT + 63 * NOTE_BYTES

/** From the first that the server has not taken. Undefined when no round's notes are wanted. */
export let kept: Buffer[]
let framesTaken: number
/** The server has all, and waits for the next. */
export let isAwaited: boolean
/** The frame that is being filled. */
let frame: Buffer
let filled: number
let lastAt: number

export function startNotes(): void {
  kept = []
  isAwaited = false
  frame = Buffer.alloc(FRAME_BYTES)
  frame[1] = Ask.Notes
  filled = BODY_AT
  framesTaken = 0
  lastAt = clock()
}

function sendNext(): void {
  isAwaited = !kept.length
  if (!isAwaited) writeSocket(kept[0])
}

export function sendNotes(): void {
  if (!kept) return
  frame[0] = filled - 1
  if (kept.push(frame.slice(0, filled)) > MOST_KEPT - opened.hints.length) kept = undefined
  else if (isAwaited) sendNext()
  filled = BODY_AT
}

/** `what` is a Note or a key. */
export function takeNote(what: number, at: number): void {
  if (!kept) return
  if (filled === FRAME_BYTES) sendNotes()
  frame[filled] = what
  frame[filled + 1] = opened.ticks
  frame.setAt(filled + 2, "i16", at - lastAt)
  filled += NOTE_BYTES
  opened.ticks = 0
  lastAt = at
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
