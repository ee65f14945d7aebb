import { clock } from "../../hardware/loop"
import { writeSocket } from "../../hardware/socket"
import { opened } from "../session"
import { joined } from "./joined"
import { Ask, BODY_AT, NOTE_BYTES } from "./protocol"

// All that a ranked round's clock is told, kept until the server has it. Taking a note never touches the socket.

/** A minute of the busiest play. Beyond it, the round counts as far as the server saw it. */
const MOST_KEPT_BYTES = 6000
const FRAME_BYTES = BODY_AT + 63 * NOTE_BYTES

/** Whole frames, from the first that the server has not taken. Undefined when no round's notes are wanted. */
let kept: Buffer
let bytesTaken: number
let isListening: boolean
/** The frame that is being filled. */
let frame: Buffer
let filled: number
let lastAt: number

export function startNotes(): void {
  kept = hex``
  frame = Buffer.alloc(FRAME_BYTES)
  frame[1] = Ask.Notes
  filled = BODY_AT
  bytesTaken = 0
  lastAt = clock()
}

export function sendNotes(): void {
  if (!kept) return
  frame[0] = filled - 1
  const whole = frame.slice(0, filled)
  filled = BODY_AT
  kept = kept.length < MOST_KEPT_BYTES ? joined(kept, whole) : undefined
  if (isListening) writeSocket(whole)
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
  isListening = false
}

/** Takes the body of a Taken. False if the server waits for notes that are lost. */
export function takeReceipt(body: Buffer): boolean {
  if (!body.length) kept = frame = undefined
  if (!kept) return !body.length
  const taken = body.getAt(0, "i32")
  kept = kept.slice(taken - bytesTaken)
  bytesTaken = taken
  if (!isListening && kept.length) writeSocket(kept)
  isListening = true
  return true
}
