import { type GameClock, startGameClock } from "../console/game-clock"
import { ACTION_SHIFT, NOTE_BYTES, Note } from "../console/link/protocol"
import { Action } from "../shell/input"
import { type GameState, Phase, type Rules } from "../shell/rules"

// Plays a ranked round again from a handheld's notes, on the handheld's own game clock. It is pure, and no part of the
// firmware: a server runs it as bytecode beside a game of one's own, and in Node beside a built-in one.

/** A handheld's clock may run this much faster than the server's, and a countdown's end is noted a little ahead. */
const DRIFT = 1.01
const SLACK_MS = 2000
/** No game may tick more often, and no fingers make notes as fast. */
export const LEAST_MS_A_TICK = 10
const LEAST_MS_A_NOTE = 4

export enum Verdict {
  /** More notes may follow. */
  Open,
  /** The handheld has sent all, and its own score. */
  Ended,
  /** No handheld with these rules can have sent such notes. */
  Foul,
  /** The game itself asks for more ticks than any game may. */
  TooManyTicks,
}

export interface Scorer {
  state: GameState
  verdict: Verdict
  /** The handheld's own score, once it has `Ended`. */
  claimed: number
  /** `elapsedMs` is the real time since the round was given out. It bounds the work. */
  give: (notes: Buffer, elapsedMs: number) => void
  /** Plays one tick or one note of those given. False when there is none left. */
  step: () => boolean
}

export function createScorer(rules: Rules<GameState>, options: Buffer, seed: number): Scorer {
  const state = rules.create(options, seed)
  const scorer: Scorer = { state, verdict: Verdict.Open, claimed: 0, give, step }
  let clock: GameClock | undefined
  let notes: Buffer
  let allowedMs = 0
  /** Of the note that is being played, and how many of the ticks before it have been. */
  let place = 0
  let ticksDone = 0
  let at = 0
  let allTicks = 0
  let allNotes = 0
  let awaitsScore = false

  function give(given: Buffer, elapsedMs: number): void {
    notes = given
    place = 0
    allowedMs = elapsedMs * DRIFT + SLACK_MS
    if (notes.length % NOTE_BYTES) scorer.verdict = Verdict.Foul
  }

  function tick(): Verdict {
    if (!clock || state.phase !== Phase.Playing || state.due > allowedMs) return Verdict.Foul
    if (++allTicks > allowedMs / LEAST_MS_A_TICK) return Verdict.TooManyTicks
    clock.tick()
    return Verdict.Open
  }

  function follow(note: number): Verdict {
    if (at > allowedMs || ++allNotes > allowedMs / LEAST_MS_A_NOTE) return Verdict.Foul
    const action = note >> ACTION_SHIFT
    if (note === Note.Start) clock = startGameClock(rules, state, at)
    else if (note === Note.End) awaitsScore = true
    else if (clock && note === Note.Slip) clock.slipTo(at)
    else if (clock && action <= Action.Pause) clock.key(note - (action << ACTION_SHIFT), action, at)
    else if (note !== Note.Wait) return Verdict.Foul
    return state.time > allowedMs ? Verdict.Foul : Verdict.Open
  }

  function step(): boolean {
    if (scorer.verdict) return false
    if (place >= notes.length) return false
    if (!awaitsScore && ticksDone < notes[place + 1]) {
      ticksDone++
      scorer.verdict = tick()
      return true
    }
    const word = notes[place] | (notes[place + 1] << 8) | (notes[place + 2] << 16) | (notes[place + 3] << 24)
    place += NOTE_BYTES
    ticksDone = 0
    if (awaitsScore) {
      scorer.claimed = word
      scorer.verdict = Verdict.Ended
    } else {
      at += word >> 16
      scorer.verdict = follow(word & 255)
    }
    return true
  }

  return scorer
}
