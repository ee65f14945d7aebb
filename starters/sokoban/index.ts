// Push every crate onto a goal. The rooms are in the folder maps: add one of your own.

import {
  drawMap, drawSprite, follow, held, info, isSolid, loadMap, makeGame, places, pressed, say, sound,
  tileAt, win,
} from "snake-handheld/kit"
import { room1, room2, room3, room4, room5, room6, room7, room8 } from "./maps"
import { crate, keeper } from "./pictures"

const ROOMS = [room1, room2, room3, room4, room5, room6, room7, room8]
const TILE = 6
// Leaning on a wall for so many frames starts the room again.
const GIVE_UP_FRAMES = 30

type Place = { x: number; y: number }

const state = {
  room: 0,
  keeper: { x: 0, y: 0 },
  crates: [] as Place[],
  steps: 0,
  heldFor: 0,
  leaningFor: 0,
  // Counts down while a finished room still shows.
  cheerFor: 0,
}

function start(): void {
  loadMap(ROOMS[state.room])
  state.keeper = places("K")[0]
  state.crates = places("C")
  state.leaningFor = 0
  say(`Room ${state.room + 1} of ${ROOMS.length}`, 3)
}

const crateAt = (x: number, y: number): Place => state.crates.find((at) => at.x === x && at.y === y)
const isHome = (place: Place): boolean => tileAt(place.x, place.y) === "x"

function step(across: number, down: number): void {
  const x = state.keeper.x + across
  const y = state.keeper.y + down
  const pushed = crateAt(x, y)
  if (isSolid(x, y)) return
  if (pushed) {
    if (isSolid(x + across, y + down) || crateAt(x + across, y + down)) return
    pushed.x += across
    pushed.y += down
    sound(isHome(pushed) ? "E6 G6" : "C")
  }
  state.keeper = { x, y }
  state.steps += 1
  state.leaningFor = 0
  if (!state.crates.every(isHome)) return
  // Fewer steps give more points.
  info.score += Math.max(20, 100 + 20 * state.room - state.steps)
  state.cheerFor = 30
  say(`Done in ${state.steps} steps!`)
  sound("C E G C6 - G C6 -")
}

function nextRoom(): void {
  if (state.room < ROOMS.length - 1) {
    state.room += 1
    state.steps = 0
    start()
  } else win("All tidy!")
}

function update(): void {
  if (state.cheerFor > 0) {
    state.cheerFor -= 1
    if (state.cheerFor === 0) nextRoom()
    return
  }
  state.heldFor = pressed.any ? 0 : state.heldFor + 1
  state.leaningFor = held.any ? state.leaningFor + 1 : 0
  // A key that stays down walks on.
  const keys = state.heldFor > 8 && state.heldFor % 4 === 0 ? held : pressed
  if (keys.left) step(-TILE, 0)
  else if (keys.right) step(TILE, 0)
  else if (keys.up) step(0, -TILE)
  else if (keys.down) step(0, TILE)
  if (state.leaningFor === 10) say("Hold on to start again", 0.7)
  if (pressed.b || state.leaningFor === GIVE_UP_FRAMES) start()
}

function draw(): void {
  follow({ ...state.keeper, width: TILE, height: TILE })
  drawMap()
  for (const each of state.crates) drawSprite(crate, each.x, each.y, isHome(each) ? 1 : 0)
  drawSprite(keeper, state.keeper.x, state.keeper.y)
}

export const game = makeGame({
  name: "Sokoban", id: "sokoban", state, start, update, draw,
  controls: "^ ~ < >\twalk and push\n\nPush each crate onto a goal. If you are stuck, lean on a wall, or press B.",
})
