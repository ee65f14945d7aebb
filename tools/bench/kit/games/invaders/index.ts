// A game that the kit was not tuned to: many sprites, lists that grow and shrink, shapes and text, but no map.

import {
  chance,
  clamp,
  drawCircle,
  drawLine,
  drawSprite,
  drawText,
  fillRect,
  held,
  info,
  makeGame,
  sound,
  touching,
} from "snake-handheld/kit"
import { beetle, hero } from "./pictures"

type Thing = { x: number; y: number; width: number; height: number }

const state = {
  gun: { x: 60, y: 39, width: 6, height: 8 },
  march: 0.5,
  wave: 0,
  invaders: [] as Thing[],
  shots: [] as Thing[],
  bombs: [] as Thing[],
  bursts: [] as { x: number; y: number; radius: number }[],
}

function start(): void {
  state.wave += 1
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 6; column++)
      state.invaders.push({ x: 20 + 14 * column, y: 8 * row, width: 8, height: 6 })
  }
}

function update(): void {
  const { gun } = state
  gun.x = clamp(gun.x + (held.right ? 2 : held.left ? -2 : 0), 0, 122)
  if (info.frame % 15 === 0) state.shots.push({ x: gun.x + 3, y: gun.y, width: 1, height: 3 })
  for (const invader of state.invaders) invader.x += state.march
  if (state.invaders.some(({ x }) => x < 0 || x > 120)) state.march = -state.march
  if (chance(5)) state.bombs.push({ ...state.invaders[0], width: 2, height: 2 })
  for (const shot of state.shots) {
    shot.y -= 2
    const hit = state.invaders.find((invader) => touching(invader, shot))
    if (!hit) continue
    shot.y = -9
    state.invaders = state.invaders.filter((invader) => invader !== hit)
    state.bursts.push({ x: hit.x + 4, y: hit.y + 3, radius: 1 })
    info.score += 10
    sound("G E")
  }
  for (const bomb of state.bombs) bomb.y += 1
  for (const burst of state.bursts) burst.radius += 1
  state.shots = state.shots.filter(({ y }) => y > -3)
  state.bombs = state.bombs.filter(({ y }) => y < 48)
  state.bursts = state.bursts.filter(({ radius }) => radius < 8)
  if (state.invaders.length === 0) start()
}

function draw(): void {
  for (const { x, y } of state.invaders) drawSprite(beetle, x, y, info.frame / 8)
  for (const { x, y, width, height } of [...state.shots, ...state.bombs]) fillRect(x, y, width, height)
  for (const { x, y, radius } of state.bursts) drawCircle(x, y, radius)
  drawSprite(hero, state.gun.x, state.gun.y)
  drawLine(0, 47, 127, 47)
  drawText(`Wave ${state.wave}`, 0, 38)
}

export const game = makeGame({
  name: "Invaders",
  id: "invaders",
  state,
  start,
  update,
  draw,
  music: "C4 . B3 . A3 . G3 .",
})
