import type { GameState } from "../shell/rules"
import type { TileMap } from "./assets"

// What the kit keeps of a round, beside the game's own state. Only one game is open at a time, so all share these.

/** The score, the lives, and how many frames this round has had. The status row shows the first two. */
export const info = { score: 0, lives: 0, frame: 0 }

/** The point of the game's world that shows at the top left. All drawing moves with it. */
export const camera = { x: 0, y: 0 }

export const scene = {
  /** On the status row, until the frame `messageUntil`. */
  message: "",
  messageUntil: 0,
  map: undefined as TileMap,
}

/** The state that the console sees. */
export interface Round extends GameState {
  /** A bit for each key that went down since the last frame. */
  pressed: number
  /** The game's state and the objects above. Undoing the pause gesture puts a snapshot of them here. */
  world: object
}

export let round: Round

export function beginRound(next: Round, lives: number): void {
  round = next
  info.score = info.frame = camera.x = camera.y = scene.messageUntil = 0
  info.lives = lives
  scene.message = ""
  scene.map = undefined
}
