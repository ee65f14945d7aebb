// What the kit is compared with: the scroller's own update, but drawn tile by tile with the runtime's own calls, and sent
// by the stock driver. It runs as fast as it can, and has no status row, buttons or music.

// First, since it needs the heap to be nearly empty.
import "../../../src/hardware/heap"
import { SSD1306Driver } from "@devicescript/drivers/src/ssd1306"
import { Image } from "@devicescript/graphics"
import { configureHardware } from "@devicescript/servers"
import { releaseHeap } from "../../../src/hardware/heap-reserve"
import { breathe } from "../../../src/hardware/loop"
import type { Sprite } from "../../../src/kit/assets"
import { pictureHeight } from "../../../src/kit/canvas"
import { tiles as cells } from "../../../src/kit/maps"
import { camera, info } from "../../../src/kit/world"
import type { BuiltGame } from "../../../src/shell/built-game"
import { sendTick } from "../../../src/shell/rules"
import { frame } from "../../../src/shell/screen"
import { game, state } from "./games/scroller/index"
import { cave } from "./games/scroller/maps"
import { beetle, hero } from "./games/scroller/pictures"

configureHardware({ devNetwork: true })

const TILE = 8
const COLUMNS = cave.width / TILE

function imageOf(sprite: Sprite, place: number, isFlipped?: boolean): Image {
  const image = Image.alloc(sprite.width, sprite.height, 1, sprite.pixels, place * sprite.width)
  if (isFlipped) image.flipX()
  return image
}

const { sheet, letters } = cave.tileSet
const tileImages: Image[] = []
for (let place = 0; place < letters.length; place++) tileImages[letters.charCodeAt(place)] = imageOf(sheet, place)
const beetles = [imageOf(beetle, 0), imageOf(beetle, 1), imageOf(beetle, 0, true), imageOf(beetle, 1, true)]
const heroImage = imageOf(hero, 0)

function draw(): void {
  const top = frame.height - pictureHeight
  const left = Math.floor(camera.x)
  const down = top - Math.floor(camera.y)
  frame.fill(0)
  for (let row = (top - down) >> 3; row * TILE + down < frame.height; row++) {
    for (let column = left >> 3, end = (left + frame.width + TILE - 1) >> 3; column < end; column++) {
      const image = tileImages[cells[row * COLUMNS + column]]
      if (image) frame.drawTransparentImage(image, column * TILE - left, row * TILE + down)
    }
  }
  for (const enemy of state.enemies) {
    const image = beetles[((info.frame >> 2) & 1) + (enemy.speed < 0 ? 2 : 0)]
    frame.drawTransparentImage(image, Math.floor(enemy.x) - left, Math.floor(enemy.y) + down)
  }
  frame.drawTransparentImage(heroImage, Math.floor(state.hero.x) - left, Math.floor(state.hero.y) + down)
}

const { rules } = game as BuiltGame
// Where the benchmark looks for it.
export const opened = { state: rules.create(Buffer.alloc(8), 1) }
const driver = new SSD1306Driver({ width: 128, height: 64, devAddr: 0x3c })
driver.image = frame
releaseHeap()
await driver.init()

while (true) {
  sendTick(rules, opened.state)
  draw()
  await driver.show()
  // It feeds the watchdog.
  await breathe()
}
