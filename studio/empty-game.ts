import { bytesOf, type GameFiles } from "../builder/files"

const CODE = `import { drawText, makeGame } from "snake-handheld/kit"

// All that changes during a round is in the state.
const state = {
}

// This runs 30 times a second.
function update(): void {
}

// This paints the whole picture, onto a dark screen.
function draw(): void {
  drawText("Hello!", 48, 20)
}

export const game = makeGame({
  name: "My Game",
  id: "mygame",
  state,
  update,
  draw,
})
`

export const EMPTY_GAME: GameFiles = { "index.ts": bytesOf(CODE) }
