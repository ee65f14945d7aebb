import { breathe, clock } from "../../hardware/loop"
import { NEVER } from "../../shell/input"
import { Phase } from "../../shell/rules"
import { linkWork } from "../events"
import { link, tendLink } from "../link/link"
import { endNotes, isAwaited, kept, sendNotes, takeNote } from "../link/notes"
import { Note } from "../link/protocol"
import { opened, withRankedRound } from "../session"
import { choose } from "./dialogs"
import { showEnd } from "./end"
import { playRound } from "./round"
import { drawAhead } from "./round-picture"

const SEND_MS = 1000
const PAUSE_ROWS = ["Resume", "End the round here"]

/** NEVER once the round is over. */
let sendAt: number

/** One short piece of work at a time, so that a key can come between them. False once the rest would not count. */
async function keepInTouch(): Promise<boolean> {
  const now = clock()
  if (now >= sendAt) {
    sendAt = now + SEND_MS
    takeNote(Note.Wait, now)
    // Otherwise the frame goes on filling, which takes less room.
    if (isAwaited) sendNotes()
  } else {
    linkWork.dueAt = sendAt
    await tendLink()
  }
  return !!kept || sendAt === NEVER
}

async function playWhileItCounts(): Promise<void> {
  const { state } = opened
  linkWork.run = keepInTouch
  linkWork.dueAt = sendAt = 0
  for (;;) {
    await playRound(state.phase === Phase.Playing)
    if (state.phase > Phase.Playing) break
    if (!kept) break
    if ((await choose("pause menu", "Ranked\tPaused", PAUSE_ROWS, 0, drawAhead)) > 0) break
    if (!kept) break
  }
  endNotes(state.score)
  link.lastScore = state.score
  sendAt = NEVER
  if (state.phase > Phase.Playing) await showEnd(false)
  linkWork.run = undefined
  linkWork.dueAt = NEVER
}

/** Plays the round that the server has given, as offline. Whatever the link has to say waits until it is over. */
export async function playRankedRound(): Promise<void> {
  const given = link.round
  await breathe()
  const state = opened.game.rules.create(given.slice(8), given.getAt(0, "i32"))
  link.round = undefined
  await withRankedRound(state, given.getAt(4, "i32"), takeNote, playWhileItCounts)
}
