import { type Image, img } from "@devicescript/graphics"
import type { Game } from "../../shell/game"
import { Phase } from "../../shell/rules"
import { fill, paint } from "../../shell/screen"
import { playTune } from "../../shell/sound"
import { sprites } from "../../shell/sprites"
import { type CatchState, catchRules, GROUND, Report, SIZE } from "./rules"

let art: Image[]
let shownX = 0
let shownY = 0
let shownBasketX = 0

async function open(): Promise<void> {
  const sheet = img`
    . . . . # . . .  # . . . . . . #
    . . . # . . . .  # . . . . . . #
    . # # . # # . .  # # # # # # # #
    # # # # # # # .  # . # . . # . #
    # # # # # # # .  # # # # # # # #
    # # # # # # # .  . # . # # . # .
    . # # # # # . .  . # # # # # # .
    . . . . . . . .  . . . . . . . .`
  art = sprites(sheet, SIZE, SIZE)
}

async function draw(state: CatchState, everything: boolean): Promise<void> {
  if (!everything) fill(shownX, shownY, SIZE, SIZE, 0)
  if (everything || state.basketX !== shownBasketX) {
    fill(shownBasketX, GROUND, SIZE, SIZE, 0)
    shownBasketX = state.basketX
    paint(art[1], shownBasketX, GROUND)
  }
  shownX = state.appleX
  shownY = Math.min(state.appleY >> 4, GROUND - SIZE)
  paint(art[0], shownX, shownY)
  if (!everything && state.report & Report.Caught) playTune("hm")
}

export const catchGame: Game<CatchState> = {
  name: "Catch",
  id: "catch",
  version: 1,
  rules: catchRules,
  open,
  close: (): void => {
    art = undefined
  },
  draw,
  hint: (state: CatchState): string => (state.phase === Phase.Lost ? "Dropped!" : "Catch\nAny arrow starts"),
  controls: "< >\tMove the basket",
}
