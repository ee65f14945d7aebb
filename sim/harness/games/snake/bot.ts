import { COLUMNS, neighbour, ROWS } from "../../../../src/games/snake/rules/field"
import type { SnakeState } from "../../../../src/games/snake/rules/state"
import { Key } from "../../../../src/hardware/keys"
import { Phase } from "../../../../src/shell/rules"
import { KEY_NAMES } from "../../../core/controls"
import type { Play } from "../../play"

/** The way on along a closed tour of the open field: most of each row, then one step down. */
export function tourStep(cell: number): Key {
  const [x, y] = [cell % COLUMNS, Math.floor(cell / COLUMNS)]
  if (x === 0) return y ? Key.Up : Key.Right
  if (y % 2 === 0) return x === COLUMNS - 1 ? Key.Down : Key.Right
  return x === 1 && y < ROWS - 1 ? Key.Down : Key.Left
}

function move(play: Play<SnakeState, object>, way: Key): void {
  const { head, aim, phase } = play.state
  if (way !== aim || phase === Phase.Waiting) play.hold(KEY_NAMES[way], 3)
  play.until((state) => state.head !== head || state.hanging)
}

/** Makes one move along the tour, through the buttons. A snake that keeps to it fills the field. */
export function steerOnTour(play: Play<SnakeState, object>): void {
  move(play, tourStep(play.state.head))
}

export function steerToFood(play: Play<SnakeState, object>): void {
  move(play, wayToFood(play.state))
}

/** The first step of a shortest free way, straight on where that is one. */
export function wayToFood({ head, aim, food, cells }: SnakeState): Key {
  const ways = [aim, Key.Up, Key.Right, Key.Down, Key.Left]
  const distance = new Map([[food, 0]])
  for (const [cell, steps] of distance) {
    for (const next of ways.map((way) => neighbour(cell, way))) {
      if (!cells[next] && !distance.has(next)) distance.set(next, steps + 1)
    }
  }
  const distanceOf = (way: Key): number => distance.get(neighbour(head, way)) ?? Number.POSITIVE_INFINITY
  return ways.reduce((best, way) => (distanceOf(way) < distanceOf(best) ? way : best))
}
