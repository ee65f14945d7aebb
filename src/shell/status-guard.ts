import { Image } from "@devicescript/graphics"
import type { Game } from "./game"
import { type GameState, Phase } from "./rules"
import { FIELD_TOP, fill, frame, HEIGHT, paint, WIDTH } from "./screen"

export function copyOfStatusRow(): Image {
  const row = Image.alloc(WIDTH, FIELD_TOP, 1)
  row.drawTransparentImage(frame, 0, 0)
  return row
}

/** Has the status row put back whenever a game draws over it. The build does this to each game of one's own. */
export function guardStatusRow(game: Game): void {
  const { draw, fullScreen } = game
  let showsWords = false
  game.draw = async (state: GameState, everything: boolean): Promise<void> => {
    const showedWords = showsWords
    showsWords = !fullScreen || state.phase === Phase.Waiting
    if (!showsWords) {
      // A game that starts itself has not been drawn afresh since the start screen.
      if (showedWords) fill(0, 0, WIDTH, HEIGHT, 0)
      return await draw(state, everything || showedWords)
    }
    const row = copyOfStatusRow()
    await draw(state, everything)
    if (!row.equals(copyOfStatusRow())) paint(row, 0, 0)
  }
}
