// A game that the kit was not tuned to: its map scrolls both ways all the time, and walls stop its enemies too.

import {
  camera,
  drawMap,
  drawSprite,
  drawText,
  follow,
  held,
  info,
  loadMap,
  makeGame,
  moveX,
  moveY,
  places,
  sound,
  takeTile,
  touching,
} from "snake-handheld/kit"
import { halls } from "./maps"
import { beetle, hero } from "./pictures"

type Walker = { x: number; y: number; width: number; height: number; across: number; down: number }

const state = {
  hero: { x: 0, y: 0, width: 6, height: 8, across: 1.25, down: 0.75 },
  beetles: [] as Walker[],
  bites: 0,
}

function start(): void {
  loadMap(halls)
  Object.assign(state.hero, places("H")[0])
  state.beetles = places("B").map(({ x, y }) => ({ x, y, width: 8, height: 6, across: 0.5, down: -0.5 }))
}

function walk(walker: Walker): void {
  if (moveX(walker, walker.across)) walker.across = -walker.across
  if (moveY(walker, walker.down)) walker.down = -walker.down
}

function update(): void {
  if (held.left || held.right) state.hero.across = held.left ? -1.25 : 1.25
  if (held.up || held.down) state.hero.down = held.up ? -0.75 : 0.75
  walk(state.hero)
  if (takeTile(state.hero, "o")) {
    info.score += 1
    sound("B6 E7")
  }
  for (const each of state.beetles) {
    walk(each)
    if (touching(each, state.hero)) state.bites += 1
  }
}

function draw(): void {
  follow(state.hero)
  drawMap()
  for (const each of state.beetles) drawSprite(beetle, each.x, each.y, info.frame / 4, each.across < 0)
  drawSprite(hero, state.hero.x, state.hero.y, info.frame / 4, state.hero.across < 0)
  camera.x = camera.y = 0
  drawText(state.bites, 1, 1)
}

export const game = makeGame({ name: "Dungeon", id: "dungeon", state, start, update, draw, music: "A4 . C E . D C B4" })
