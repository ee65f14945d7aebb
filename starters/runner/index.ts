// A fox runs ever faster. Jump over the stumps, duck under the crows, and snatch the berries.

import { camera, drawSprite, held, info, lose, makeGame, random, sound, touching } from "snake-handheld/kit"
import { berry, crow, fox, ground, hills, stump } from "./pictures"

const FLOOR = 44
const JUMP = -3.7
// What the fox meets. A box is a little smaller than its picture, so that a near miss is a miss.
const STUMP = { picture: stump, y: FLOOR - 7, width: 5, height: 7 }
const CROW = { picture: crow, y: FLOOR - 12, width: 7, height: 6 }
const BERRY = { picture: berry, y: FLOOR - 33, width: 7, height: 7 }
// The round begins with the first kind, and gets one more at every third point.
const KINDS = [STUMP, BERRY, STUMP, CROW, STUMP, CROW]

const state = { fox: { x: 14, y: FLOOR - 9, width: 8, height: 9 }, fall: 0, things: [{ ...STUMP, x: 160 }] }

function update(): void {
  const { fox, things } = state
  const speed = Math.min(6, 2.2 + info.frame / 1100)
  const jumps = held.up || held.a
  // Holding up makes a higher jump, and holding down a quicker landing.
  state.fall += held.down ? 1.2 : jumps ? 0.3 : 0.45
  if (fox.y + fox.height >= FLOOR) state.fall = jumps ? JUMP : 0
  if (state.fall === JUMP) sound("C6 G6")
  const feet = Math.min(FLOOR, fox.y + fox.height + state.fall)
  fox.height = held.down ? 4 : 9
  fox.y = feet - fox.height
  fox.x += speed
  camera.x = fox.x - 14

  const last = things[things.length - 1]
  const kind = KINDS[random(0, Math.min(KINDS.length - 1, Math.floor(info.score / 3)))]
  if (last.x < camera.x + 128) things.push({ ...kind, x: last.x + speed * random(28, 48) })
  const isMet = touching(things[0], fox)
  if (isMet && things[0].picture !== berry) lose()
  else if (isMet) {
    things.shift()
    info.score += 3
    sound("E6 G6 C7")
  } else if (things[0].x < camera.x - 10 && things.shift().picture !== berry) info.score += 1
}

function draw(): void {
  const { x, y, height } = state.fox
  // Far hills move more slowly. Each picture is drawn twice, so that it joins up.
  for (const copy of [0, 1]) {
    drawSprite(hills, camera.x - ((camera.x / 4) % hills.width) + copy * hills.width, 2)
    drawSprite(ground, camera.x - (camera.x % ground.width) + copy * ground.width, FLOOR)
  }
  for (const thing of state.things) drawSprite(thing.picture, thing.x - 1, thing.y - 2, info.frame / 6)
  const pose = height < 9 ? 3 : y + height < FLOOR ? 2 : (info.frame / 4) % 2
  drawSprite(fox, x - 4, y + height - fox.height, pose)
}

export const game = makeGame({
  name: "Runner", id: "runner", state, update, draw,
  music: "A . C6 A E6 . D6 C6 | G . B G D6 . C6 B | F . A F C6 . B A | E . G# B E6 - . .",
  controls: "^, A\tjump\nHold ^\tjump higher\n~\tduck\n\nA berry is worth 3 points.",
})
