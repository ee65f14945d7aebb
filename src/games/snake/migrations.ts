import type { Fields, Migrations } from "../../shell/migration"
import { WALL } from "./rules/field"
import { layWalls, MAZE_NAMES } from "./rules/mazes"
import { setStep, TRAIL_BYTES } from "./rules/trail"

/** Version 1 kept the whole field, a byte for each step, and no maze for a game with free crossing. */
function fromVersion1(old: Fields): Fields {
  const cells = old.cells as Uint8Array
  const hasWallsOf = (maze: number): boolean => {
    const walls = new Uint8Array(cells.length) as Buffer
    layWalls(walls, maze)
    return cells.every((content, cell) => (content === WALL) === (walls[cell] === WALL))
  }
  const maze = ["None", ...MAZE_NAMES.split("|")].findIndex((_, each) => hasWallsOf(each))
  const trail = new Uint8Array(TRAIL_BYTES) as Buffer
  for (const [place, step] of (old.trail as Uint8Array).entries()) setStep(trail, place, step)
  const options = Uint8Array.of(maze, Number(old.level) - 1, Number(old.maxTurns) - 1, Number(old.freeCrossing))
  // The start hint, which no paused round has, was number 1.
  const hint = Math.max(0, Number(old.hint) - 1)
  return { ...old, hint, trail, options, hanging: old.peril, peril: true }
}

export const migrations: Migrations = { 1: fromVersion1 }
