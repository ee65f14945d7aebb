// A fox runs ever faster. Jump over the stumps, and duck under the crows.

import {
  camera, chance, drawSprite, held, info, lose, makeGame, pressed, random, sound, touching,
} from "snake-handheld/kit"
import { crow, fox, ground, hills, stump } from "./pictures"

const FLOOR = 44
const JUMP = -3.6

const state = {
  fox: { x: 14, y: FLOOR - 9, width: 9, height: 9 },
  fall: 0,
  dangers: [{ x: 160, y: FLOOR - 8, width: 6, height: 8, flies: false }],
}

function update(): void {
  const { fox, dangers } = state
  const speed = Math.min(5, 2 + info.frame / 900)
  const isOnFloor = fox.y + fox.height >= FLOOR
  // Holding up makes a higher jump, and holding down a quicker landing.
  state.fall += held.down ? 1.2 : held.up || held.a ? 0.3 : 0.5
  if (isOnFloor) state.fall = pressed.up || pressed.a ? JUMP : 0
  if (state.fall === JUMP) sound("C6 G6")
  const feet = Math.min(FLOOR, fox.y + fox.height + state.fall)
  fox.height = held.down ? 4 : 9
  fox.y = feet - fox.height
  fox.x += speed
  camera.x = fox.x - 14

  const last = dangers[dangers.length - 1]
  if (last.x < camera.x + 128) {
    const flies = info.score >= 5 && chance(35)
    const x = last.x + speed * random(27, 50)
    dangers.push({ x, y: flies ? FLOOR - 13 : FLOOR - 8, width: 6, height: flies ? 7 : 8, flies })
  }
  if (dangers[0].x < camera.x - 10 && dangers.shift()) info.score += 1
  if (dangers.some((danger) => touching(danger, fox))) lose()
}

function draw(): void {
  const { x, y, height } = state.fox
  // Far hills move more slowly. Each picture is drawn twice, so that it joins up.
  for (const copy of [0, 1]) {
    drawSprite(hills, camera.x - ((camera.x / 4) % hills.width) + copy * hills.width, 2)
    drawSprite(ground, camera.x - (camera.x % ground.width) + copy * ground.width, FLOOR)
  }
  for (const danger of state.dangers) {
    drawSprite(danger.flies ? crow : stump, danger.x - 1, danger.y - 1, info.frame / 6)
  }
  const pose = height < 9 ? 3 : y + height < FLOOR ? 2 : (info.frame / 4) % 2
  drawSprite(fox, x - 4, y + height - fox.height, pose)
}

export const game = makeGame({
  name: "Runner", id: "runner", state, update, draw,
  music: "A . C6 A E6 . D6 C6 | G . B G D6 . C6 B | F . A F C6 . B A | E . G# B E6 - . .",
  controls: "^, A\tjump\nHold ^\tjump higher\n~\tduck",
})
