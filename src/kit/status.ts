import { records } from "../shell/best"
import { Phase } from "../shell/rules"
import { shortNumber } from "../shell/strings"
import { FRAMES_A_SECOND } from "./notes"
import { info, round, scene } from "./world"

// The status row, and the end of a round.

/** The status row is redrawn no more often, so that a score that rises in every frame costs few frames. */
const FRAMES_A_SCORE = 6
const MOST_DOTS = 5
const SCORE_PLACES = 6

const floor = Math.floor

/** The second line of the status row, as it shows. */
let shownLine: string
let shownMessage: string
let shownLives: number
let scoredAt: number

/** Shows a message in the status row, for two seconds unless you say otherwise. */
export function say(text: string | number, seconds?: number): void {
  scene.message = `${text}`
  scene.messageUntil = info.frame + (seconds ?? 2) * FRAMES_A_SECOND
}

function end(phase: Phase, text: string): void {
  if (round.phase > Phase.Playing) return
  round.phase = phase
  scene.message = text
}

/** Ends the round as won. The text has room for about 12 letters. */
export function win(text?: string): void {
  end(Phase.Won, text ?? "You win!")
}

/** Ends the round as lost. The text has room for about 12 letters. */
export function lose(text?: string): void {
  end(Phase.Lost, text ?? "Game over")
}

/** Tells the console what has changed. */
export function updateStatus(atOnce: boolean): void {
  const { lives, frame } = info
  const message = frame < scene.messageUntil ? scene.message : ""
  const score = floor(info.score) | 0
  if (!atOnce)
    if (message === shownMessage)
      if (lives === shownLives) if (score === round.score || frame - scoredAt < FRAMES_A_SCORE) return
  round.score = score
  round.hint++
  scoredAt = frame
  shownMessage = message
  shownLives = lives
  shownLine = `${message}\t${lives > MOST_DOTS ? `${lives}@` : lives > 0 ? "@@@@@".slice(0, lives) : ""}`
}

export function statusText(name: string, lowest?: string): string {
  if (round.phase === Phase.Waiting) return `${name}\n> Start`
  if (round.phase > Phase.Playing) return scene.message
  const best = lowest ? records.best : Math.max(records.best, round.score)
  const score = `${records.isRanked ? "Ranked" : (lowest ?? "Score")} ${shortNumber(round.score, SCORE_PLACES)}`
  const first = `${score}\tBest ${lowest && !best ? "-" : shortNumber(best, SCORE_PLACES)}`
  return shownLine === "\t" ? first : `${first}\n${shownLine}`
}
