// What the benchmark compares with: the same rules, art and font, but each move clears the frame,
// draws all of it and hands it to the stock driver.

// First, since it needs the heap to be nearly empty.
import "../../../src/hardware/heap"
import { sleep } from "@devicescript/core"
import { SSD1306Driver } from "@devicescript/drivers/src/ssd1306"
import { configureHardware } from "@devicescript/servers"
import { drawStatusRow } from "../../../src/console/screens/page"
import { snake } from "../../../src/games/snake/index"
import { releaseHeap } from "../../../src/hardware/heap-reserve"
import { sendTick } from "../../../src/shell/rules"
import { frame } from "../../../src/shell/screen"

configureHardware({ devNetwork: true })

const state = snake.rules.create(Buffer.alloc(8), 1)
// Where the benchmark looks for it.
export const opened = { state }
const driver = new SSD1306Driver({ width: 128, height: 64, devAddr: 0x3c })
driver.image = frame
releaseHeap()
await snake.open()
await driver.init()

while (true) {
  await sleep(state.beat)
  sendTick(snake.rules, state)
  frame.fill(0)
  await snake.draw(state, true)
  drawStatusRow(`Score ${state.score}\tBest ${state.score}`)
  await driver.show()
}
