import { PNG } from "pngjs"
import { toText } from "../../sim/core/picture"
import { playBytecode } from "../../sim/harness/on-bytecode"
import { buildFiles, kitGame } from "../support/games"

/** A PNG from rows of "#" and ".", with spaces between the rows. */
export function picture(art) {
  const rows = art.trim().split(/\s+/)
  const png = new PNG({ width: rows[0].length, height: rows.length })
  for (const [at, mark] of [...rows.join("")].entries()) png.data.fill(mark === "#" ? 255 : 0, 4 * at, 4 * at + 4)
  return new Uint8Array(PNG.sync.write(png))
}

/** Tiles of 4x4: "#" is solid and all lit, "o" is a dot at its top left, and "S" is a starting place. */
export const TILES = {
  "maps/tiles.4x4.png": picture("#####... ####.... ####.... ####...."),
  "maps/tiles.txt": "# solid: wall\no: coin\nS start: player\n",
}

export const buildKit = (parts) => buildFiles(kitGame(parts), { tried: false })

/** The command `set` changes numbers and booleans of the state. */
export const opened = (build, setup) => playBytecode(build, { name: "Test", commands: { set: Object.assign } }, setup)

export function started(build, setup) {
  const play = opened(build, setup)
  play.tap("right")
  return play
}

/** Changes the state, and waits until a frame has been made of it and sent. */
export function show(play, fields) {
  play.command("set", fields)
  const { frame } = play.state
  // A game that skips frames never waits.
  play.until((state) => state.frame > (play.status.waiting ? frame : frame + 30))
  return play.state
}

/** The rows of the panel from `top` down, as "#" and ".". */
export const rowsOf = (play, top = 16) => toText(play.handheld.pixels()).trim().split("\n").slice(top)

/** The same for a picture that is given as a rule. */
export const rowsWhere = (isLit, height = 48) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: 128 }, (_, x) => (isLit(x, y) ? "#" : ".")).join(""))

/** Left and right together, until the pause menu is up. */
export function pauseByGesture(play) {
  play.hold(["left", "right"], "400ms")
  play.settle()
}

export function cutPowerWhilePaused(play) {
  play.pause()
  play.restart()
  play.settle()
}
