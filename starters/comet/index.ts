// Catch the stars, and dodge the comets. Try another SHIP_SPEED, or more lives.

import {
  chance, clamp, drawSprite, HEIGHT, held, info, makeGame, random, say, sound, touching, WIDTH,
} from "snake-handheld/kit"
import { comet, ship, star } from "./pictures"

const SHIP_SPEED = 2.5

type Thing = { x: number; y: number; width: number; height: number; isStar: boolean }

// All that changes during a round is in the state.
const state = {
  ship: { x: 60, y: HEIGHT - 7, width: 7, height: 7 },
  things: [] as Thing[],
  fallSpeed: 0.6,
  // After a hit the ship blinks, and is safe for so many frames.
  safeFor: 0,
}

// This runs 30 times a second.
function update(): void {
  if (held.left) state.ship.x -= SHIP_SPEED
  if (held.right) state.ship.x += SHIP_SPEED
  state.ship.x = clamp(state.ship.x, 1, WIDTH - 8)
  if (state.safeFor > 0) state.safeFor--

  if (chance(9 * state.fallSpeed)) {
    state.things.push({ x: random(0, WIDTH - 7), y: -7, width: 7, height: 7, isStar: chance(40) })
  }
  for (const thing of state.things) {
    thing.y += state.fallSpeed
    if (touching(thing, state.ship)) meet(thing)
  }
  state.things = state.things.filter((thing) => thing.y < HEIGHT)
}

function meet(thing: Thing): void {
  if (thing.isStar) {
    info.score += 1
    state.fallSpeed += 0.02
    thing.y = HEIGHT
    sound("E6 B6")
    if (info.score % 25 === 0) {
      info.lives += 1
      say("One more life!")
    }
  } else if (state.safeFor === 0) {
    info.lives -= 1
    state.safeFor = 42
    say("Ouch!", 1)
    sound("G E C")
  }
}

// This paints the whole picture, onto a dark screen.
function draw(): void {
  const step = info.frame / 5
  if (state.safeFor % 6 < 3) drawSprite(ship, state.ship.x - 1, state.ship.y - 1, step)
  for (const thing of state.things) {
    if (thing.isStar) drawSprite(star, thing.x, thing.y, step)
    else drawSprite(comet, thing.x, thing.y - 2, step)
  }
}

export const game = makeGame({
  name: "Comet",
  id: "comet",
  state,
  update,
  draw,
  lives: 3,
  controls: "< >\tfly\n\nCatch the stars, and dodge the comets. Each star makes it faster.",
})
