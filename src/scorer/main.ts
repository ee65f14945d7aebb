import { sleep } from "@devicescript/core"
import { games } from "../games/index"
import { transact } from "../hardware/oled"
import type { BuiltGame } from "../shell/built-game"
import { BYTES_AT, HOST_ADDRESS, LENGTH_AT, NUMBER_AT, PROGRESS, REQUEST_BYTES, Request } from "./requests"
import { createScorer, type Scorer } from "./scorer"

// A program of its own: one game with the scorer, and no console. The build reads a game's manifest from it and tries
// the game on it, and a server scores rounds with it.

/** The host reads these from outside. */
const hosted = { game: games[0] as BuiltGame, scorer: undefined as Scorer }
const request = Buffer.alloc(REQUEST_BYTES)
const progress = Buffer.alloc(4 * PROGRESS.length)
let isOpen = false

async function serve(kind: Request, number: number, bytes: Buffer): Promise<void> {
  const { game } = hosted
  if (kind === Request.Begin) hosted.scorer = createScorer(game.rules, bytes, number)
  const { scorer } = hosted
  if (kind === Request.Notes) {
    scorer.give(bytes, number)
    // The runtime stops a program that does too much between two yields.
    while (scorer.step()) await sleep(0)
  } else if (kind === Request.Draw) {
    if (game.open && !isOpen) await game.open()
    isOpen = true
    await game.draw(scorer.state, true)
  }
  const values = [scorer.verdict, scorer.claimed, scorer.state.phase, scorer.state.score]
  for (let i = 0; i < values.length; i++) progress.setAt(4 * i, "i32", values[i])
}

for (;;) {
  await transact(HOST_ADDRESS, progress, request)
  if (request[0] === Request.None) await sleep(1)
  else await serve(request[0], request.getAt(NUMBER_AT, "i32"), request.slice(BYTES_AT, BYTES_AT + request[LENGTH_AT]))
}
