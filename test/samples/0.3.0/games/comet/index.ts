// How the game looks and sounds, and what the console needs to know about it.

import type { Game } from "snake-handheld/src/shell/game"
import { breathe } from "snake-handheld/src/shell/pace"
import { Phase } from "snake-handheld/src/shell/rules"
import { fill, overlay } from "snake-handheld/src/shell/screen"
import { playTune } from "snake-handheld/src/shell/sound"
import { mirrored } from "snake-handheld/src/shell/sprites"
import { comet, ship, star } from "./pictures"
import { gameRules, Report, SHIP_Y, SIZE, STAR, type State, THINGS } from "./rules"

// Where things were last drawn, so that they can be wiped.
let shownShipX = 0
const shownX = Buffer.alloc(THINGS)
const shownY = Buffer.alloc(THINGS)

/** With `everything` the screen is dark. Otherwise it shows what was drawn before. */
async function draw(state: State, everything: boolean): Promise<void> {
  if (!everything) {
    fill(shownShipX, SHIP_Y, SIZE, SIZE, 0)
    for (let thing = 0; thing < THINGS; thing++) fill(shownX[thing], shownY[thing], SIZE, SIZE, 0)
    if (state.report & Report.Caught) playTune("m-t-")
  }
  await breathe()
  shownShipX = state.shipX
  overlay(state.facesLeft ? mirrored(ship()) : ship(), shownShipX, SHIP_Y)
  for (let thing = 0; thing < THINGS; thing++) {
    const x = state.x[thing]
    const y = state.y[thing]
    // The comet's picture has two frames.
    overlay(thing === STAR ? star() : comet((y >> 1) & 1), x, y)
    shownX[thing] = x
    shownY[thing] = y
  }
}

export const game: Game<State> = {
  name: "Comet",
  id: "comet",
  version: 1,
  rules: gameRules,
  draw,
  hint: (state: State): string => (state.phase === Phase.Lost ? "Hit!" : "Comet\n> Start"),
  controls: "< >\tfly\n\nCatch the stars, and dodge all else. Each star makes it faster.",
}
