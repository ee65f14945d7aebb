import { breathe, clock } from "../../hardware/loop"
import { NEVER } from "../../shell/input"
import { Phase } from "../../shell/rules"
import { background } from "../events"
import { link, tendLink } from "../link/link"
import { isAwaited, kept, sendNotes, takeNote } from "../link/notes"
import { Note } from "../link/protocol"
import { type OpenGame, opened, openGame, setOpened } from "../session"
import { choose } from "./dialogs"
import { showEnd } from "./end"
import { playRound } from "./round"
import { prepareRound } from "./round-picture"

const SEND_MS = 1000
const PAUSE_ROWS = ["Resume", "End the round here"]

let sendAt: number

/** One short piece of work at a time, so that a key can come between them. */
async function keepInTouch(): Promise<void> {
  const now = clock()
  if (now >= sendAt) {
    sendAt = now + SEND_MS
    takeNote(Note.Wait, now)
    // Otherwise the frame goes on filling, which takes less room.
    if (isAwaited) sendNotes()
  } else {
    background.dueAt = sendAt
    await tendLink()
  }
}

/** Plays the round that the server has given, as offline. Whatever the link has to say waits until it is over. */
export async function playRankedRound(): Promise<void> {
  const { game, listed, hints } = opened
  // The offline round waits in flash, which leaves room for the notes of an outage, unless it could not be saved.
  let unsaved: OpenGame
  if (opened.round.fault) unsaved = opened
  const given = link.round
  await breathe()
  const state = game.rules.create(given.slice(8), given.getAt(0, "i32"))
  link.round = undefined
  opened.picture = undefined
  setOpened({ game, listed, hints, state, best: given.getAt(4, "i32"), note: takeNote, ticks: 0 } as OpenGame)
  background.work = keepInTouch
  background.dueAt = sendAt = 0
  for (;;) {
    await playRound(state.phase === Phase.Playing)
    if (state.phase > Phase.Playing) break
    const title = kept ? "Online\tPaused" : "Online\tCut off\nThe rest does not count"
    if ((await choose("pause menu", title, PAUSE_ROWS, 0, prepareRound)) > 0) break
  }
  takeNote(Note.End, clock())
  sendNotes()
  // From here on there is nothing to note.
  sendAt = NEVER
  if (state.phase > Phase.Playing) await showEnd(false)
  background.work = undefined
  background.dueAt = NEVER
  if (unsaved) setOpened(unsaved)
  else await openGame(listed)
}
