import type { Key } from "../../../hardware/keys"
import { randomBelow } from "../../../shell/random"
import { Phase } from "../../../shell/rules"
import { CELLS, NOWHERE, neighbour } from "./field"
import { Report, type SnakeState } from "./state"

export const BONUS_MOVES = 20
/** In moves. It is less than BONUS_MOVES, which leaves the player time to see the bonus and turn. */
const BONUS_DISTANCE = 14
const GUESSES = 16

function freeCells(state: SnakeState): number {
  if (!state.freeCrossing) return state.room - state.length
  const cells = state.cells
  let count = 0
  for (let cell = cells.indexOf(0); cell >= 0; cell = cells.indexOf(0, cell + 1)) count++
  return count
}

/** Puts the food on a free cell, each equally likely. False if there is none. */
export function placeFood(state: SnakeState): boolean {
  const cells = state.cells
  state.food = NOWHERE
  for (let guess = 0; guess < GUESSES && state.food === NOWHERE; guess++) {
    const cell = randomBelow(state, CELLS)
    if (!cells[cell] && cell !== state.bonus) state.food = cell
  }
  if (state.food !== NOWHERE) return true

  // The field is crowded, so its few free cells are quickly gone through.
  state.report |= Report.Searched
  const { bonus } = state
  const free = freeCells(state) - (bonus === NOWHERE ? 0 : 1)
  if (free > 0) {
    let cell = NOWHERE
    for (let left = randomBelow(state, free); left >= 0; left--) {
      cell = cells.indexOf(0, cell + 1)
      if (cell === bonus) left++
    }
    state.food = cell
  } else if (bonus !== NOWHERE) {
    // A bonus never takes the last free cell.
    state.food = bonus
    removeBonus(state)
  }
  return state.food !== NOWHERE
}

/** The bonus is eaten, or loses a move of its time. */
export function ageBonus(state: SnakeState): void {
  state.report |= Report.BonusAged
  if (state.head === state.bonus) {
    state.score += state.bonusMoves * state.level
    state.report |= Report.AteBonus
    removeBonus(state)
  } else if (!--state.bonusMoves) removeBonus(state)
}

function removeBonus(state: SnakeState): void {
  state.bonus = NOWHERE
  state.bonusMoves = 0
  state.report |= Report.BonusLeft
}

/**
 * Walks from the head over free cells, going only two ways at right angles, and leaves the bonus
 * where the walk ends. Such a walk never meets itself, so the snake can follow it in time.
 */
export function placeBonus(state: SnakeState): void {
  // The bonus waits while another shows. It also waits after a search for the food, since both would delay the move.
  if (state.bonusMoves) return
  if (state.phase !== Phase.Playing) return
  if (state.report & Report.Searched) return
  const first = randomBelow(state, 4)
  for (let quarter = 0; quarter < 4 && state.bonusOwed; quarter++) {
    let cell = state.head
    for (let step = 0; step < BONUS_DISTANCE; step++) {
      const coin = randomBelow(state, 2)
      let way: Key = (first + quarter + coin) & 3
      if (state.cells[neighbour(cell, way)]) way = (first + quarter + 1 - coin) & 3
      cell = neighbour(cell, way)
      if (state.cells[cell]) break
      if (cell === state.food) continue
      state.bonus = cell
      state.bonusMoves = BONUS_MOVES
      state.bonusOwed = false
      state.report |= Report.BonusCame | Report.BonusAged
    }
  }
}
