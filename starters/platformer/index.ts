// Collect the coins, jump on the beetles, and reach the flag. The levels are in the folder maps.

import {
  clamp, drawMap, drawSprite, follow, held, info, isSolid, loadMap, makeGame, moveX, moveY,
  places, pressed, say, setTile, sound, takeTile, tileAt, touching, touchingTile, win,
} from "snake-handheld/kit"
import { level1, level2, level3 } from "./maps"
import { beetle, hero } from "./pictures"

const LEVELS = [level1, level2, level3]
const RUN = 1.6
const JUMP = -3.5

type Beetle = { x: number; y: number; width: number; height: number; speed: number }

const state = {
  level: 0,
  hero: { x: 0, y: 0, width: 6, height: 8 },
  // Where the hero comes back after losing a life.
  home: { x: 0, y: 0 },
  run: 0,
  fall: 0,
  facesLeft: false,
  // A jump still works for a few frames after the hero has left the ground.
  mayJumpFor: 4,
  // So does one that is pressed just before the hero lands.
  wantsJumpFor: 0,
  beetles: [] as Beetle[],
}

function placeHero(): void {
  Object.assign(state.hero, state.home)
  state.run = state.fall = 0
}

function start(): void {
  loadMap(LEVELS[state.level])
  state.home = places("H")[0]
  placeHero()
  state.beetles = places("B").map(({ x, y }) => ({ x, y: y + 2, width: 8, height: 6, speed: -0.5 }))
  say(`Level ${state.level + 1}`)
}

function moveHero(): void {
  const wanted = held.left ? -RUN : held.right ? RUN : 0
  state.run += clamp(wanted - state.run, -0.4, 0.4)
  if (wanted) state.facesLeft = wanted < 0
  moveX(state.hero, state.run)
  state.hero.x = clamp(state.hero.x, 0, LEVELS[state.level].width - state.hero.width)

  state.wantsJumpFor = pressed.up || pressed.a ? 4 : state.wantsJumpFor - 1
  if (state.wantsJumpFor > 0 && state.mayJumpFor > 0) {
    state.fall = JUMP
    state.mayJumpFor = state.wantsJumpFor = 0
    sound("C G")
  }
  // Holding the key makes a higher jump.
  state.fall = Math.min(4, state.fall + (held.up || held.a ? 0.28 : 0.5))
  const hasBumped = moveY(state.hero, state.fall)
  state.mayJumpFor = hasBumped && state.fall > 0 ? 4 : state.mayJumpFor - 1
  if (hasBumped) state.fall = 0
}

function hurt(): void {
  info.lives -= 1
  say("Ouch!", 1)
  sound("G E C C4")
  if (info.lives > 0) placeHero()
}

function moveBeetle(each: Beetle): void {
  // It turns round at a wall or an edge.
  const ahead = each.speed < 0 ? each.x - 1 : each.x + 8
  if (isSolid(ahead, each.y) || !isSolid(ahead, each.y + 8)) each.speed = -each.speed
  each.x += each.speed
  if (!touching(each, state.hero)) return
  if (state.fall > 0 && state.hero.y + 4 < each.y + state.fall) {
    state.beetles = state.beetles.filter((other) => other !== each)
    state.fall = JUMP
    info.score += 5
    sound("C6 C")
  } else hurt()
}

function update(): void {
  moveHero()
  for (const each of state.beetles) if (Math.abs(each.x - state.hero.x) < 128) moveBeetle(each)
  if (takeTile(state.hero, "o")) {
    info.score += 1
    sound("B6 E7")
  }
  const { x, y } = state.hero
  if (tileAt(x + 3, y + 4) === "p") {
    setTile(x + 3, y + 4, "P")
    state.home = { x, y }
  }
  if (tileAt(x + 3, y + 4) === "^" || y > LEVELS[state.level].height) hurt()
  if (!touchingTile(state.hero, "F")) return
  info.score += 10 * info.lives
  if (state.level < LEVELS.length - 1) {
    state.level += 1
    start()
  } else win()
}

function draw(): void {
  follow(state.hero)
  drawMap()
  for (const each of state.beetles) drawSprite(beetle, each.x, each.y, each.x / 2, each.speed < 0)
  const pose = state.mayJumpFor < 3 ? 2 : (state.hero.x / 5) % 2
  drawSprite(hero, state.hero.x, state.hero.y, pose, state.facesLeft)
}

export const game = makeGame({
  name: "Platformer", id: "platform", state, start, update, draw,
  lives: 5,
  music: "C . E G . E G A | G . E C . D E . | F . A C6 . A G F | E . D G C - . .",
  controls: "< >\trun\n^, A\tjump\nHold ^\tjump higher\n\nJump on beetles, and reach the flag.",
})
