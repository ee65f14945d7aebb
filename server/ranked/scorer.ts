import { type GameClock, startGameClock } from "../../src/console/game-clock"
import { ACTION_SHIFT, NOTE_BYTES, Note } from "../../src/console/link/protocol"
import { Action } from "../../src/shell/input"
import { type GameState, Phase, sendTick } from "../../src/shell/rules"
import type { RankedGame } from "../games"

/** A handheld's clock may run this much faster than ours, and a countdown's end is noted a little ahead. */
const DRIFT = 1.01
const SLACK_MS = 2000
/** No game ticks more often, and no fingers make notes as fast. */
const LEAST_MS_A_TICK = 10
const LEAST_MS_A_NOTE = 4

/** What no handheld with these rules can have sent. */
export class Foul extends Error {}

/** Plays a round again from a handheld's notes, on the handheld's own game clock. */
export class Scorer {
  /** The handheld has said that it has no more to send. */
  hasEnded = false
  private readonly state: GameState
  private clock?: GameClock
  private at = 0
  private ticks = 0
  private notes = 0

  constructor(
    private readonly game: RankedGame,
    options: Buffer,
    seed: number,
  ) {
    this.state = game.rules.create(Buffer.from(options), seed)
  }

  get isOver(): boolean {
    return this.state.phase > Phase.Playing
  }

  /** Where the lowest wins, only a won round has one. */
  get score(): number {
    return this.game.lowest && this.state.phase !== Phase.Won ? 0 : this.state.score
  }

  /** The work is bounded by the real time that has passed since the round was given out. */
  take(notes: Buffer, elapsedMs: number): void {
    const allowedMs = elapsedMs * DRIFT + SLACK_MS
    if (notes.length % NOTE_BYTES) throw new Foul()
    for (let from = 0; from < notes.length && !this.hasEnded; from += NOTE_BYTES) {
      this.at += notes.readInt16LE(from + 2)
      if (this.at > allowedMs || ++this.notes > allowedMs / LEAST_MS_A_NOTE) throw new Foul()
      this.tick(notes[from + 1], allowedMs)
      this.follow(notes[from], allowedMs)
    }
  }

  private tick(count: number, allowedMs: number): void {
    const { state, game } = this
    for (let left = count; left > 0; left--) {
      const isDue = state.phase === Phase.Playing && state.due <= allowedMs
      if (!isDue || ++this.ticks > allowedMs / LEAST_MS_A_TICK) throw new Foul()
      sendTick(game.rules, state)
    }
  }

  private follow(note: number, allowedMs: number): void {
    const { clock, state, at } = this
    const [key, action] = [note % (1 << ACTION_SHIFT), note >> ACTION_SHIFT]
    if (note === Note.Start) this.clock = startGameClock(this.game.rules, state, at)
    else if (note === Note.End) this.hasEnded = true
    else if (note === Note.Wait) return
    else if (clock && note === Note.Slip) clock.slipTo(at)
    else if (clock && action <= Action.Pause) clock.key(key, action, at)
    else throw new Foul()
    if (state.time > allowedMs) throw new Foul()
  }
}
