// The game that the kit's speed is promised for. Everything scrolls, and all 8 enemies stay on the screen.
// It has the platformer's pictures and tiles.

import {
  camera,
  drawMap,
  drawSprite,
  follow,
  held,
  info,
  loadMap,
  makeGame,
  moveX,
  moveY,
  pressed,
  sound,
  takeTile,
  touching,
} from "snake-handheld/kit"
import { cave } from "./maps"
import { beetle, hero } from "./pictures"

const ENEMIES = 8
const START = 64
/** The benchmark also runs it with a hero who falls, is stopped by walls and takes coins. */
const HAS_PHYSICS = false

export const state = {
  hero: { x: START, y: 48, width: 6, height: 8 },
  run: 1.6,
  fall: 0,
  bumps: 0,
  enemies: [] as { x: number; y: number; width: number; height: number; speed: number }[],
}

function start(): void {
  loadMap(cave)
  follow(state.hero)
  for (let i = 0; i < ENEMIES; i++)
    state.enemies.push({ x: 15 * i, y: 18 + 4.5 * i, width: 8, height: 6, speed: i % 2 ? 0.35 : -0.45 })
}

function jump(): void {
  moveX(state.hero, state.run)
  if ((pressed.up || pressed.a) && state.fall === 0) state.fall = -2.5
  state.fall += held.up ? 0.3 : 0.5
  if (moveY(state.hero, state.fall)) state.fall = 0
  if (takeTile(state.hero, "o")) {
    info.score += 1
    sound("B6 E7")
  }
  follow(state.hero)
}

function fly(): void {
  const { hero } = state
  hero.x += state.run
  hero.y = held.up ? 40 : 48
  camera.x = hero.x - 61
}

function update(): void {
  if (state.hero.x > cave.width - START - 8) state.run = -1.6
  if (state.hero.x < START) {
    state.run = 1.6
    loadMap(cave)
  }
  if (HAS_PHYSICS) jump()
  else fly()
  for (const enemy of state.enemies) {
    enemy.x += enemy.speed
    if (enemy.x < camera.x) enemy.x += 120
    else if (enemy.x > camera.x + 120) enemy.x -= 120
    if (touching(enemy, state.hero)) state.bumps += 1
  }
}

function draw(): void {
  drawMap()
  for (const enemy of state.enemies) drawSprite(beetle, enemy.x, enemy.y, info.frame / 4, enemy.speed < 0)
  drawSprite(hero, state.hero.x, state.hero.y, 0)
}

export const game = makeGame({
  name: "Scroller",
  id: "scroller",
  state,
  start,
  update,
  draw,
  music: "C E G E A G E C | F A C6 A G E D G",
})
