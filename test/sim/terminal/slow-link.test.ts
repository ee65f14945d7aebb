import { expect, test } from "vitest"
import { KeyQueue } from "../../../sim/core/key-queue"
import { LiveHandheld } from "../../../sim/core/live"
import { blocks } from "../../../sim/harness/games/blocks"
import { snake } from "../../../sim/harness/games/snake"
import { Bursts } from "../../../sim/terminal/bursts"
import { Keyboard } from "../../../sim/terminal/keyboard"
import { onBytecode } from "../../support/play"

const [UP, DOWN, RIGHT, LEFT] = [..."ABCD"].map((letter) => `\x1b[${letter}`)
const KITTY = "\x1b[?11u"

/** Hands the handheld what a terminal sends, by the ms at which it arrives. Returns the directions that a snake took. */
function receive(play, texts, forMs = 1000) {
  const live = new LiveHandheld(play.handheld)
  const [keyboard, bursts, keys] = [new Keyboard(), new Bursts(), new KeyQueue(live.fingers)]
  const directions = new Set()
  for (let ms = 0; ms < forMs; ms += 10) {
    for (const { type, key } of bursts.separate(keyboard.feed(texts[ms] ?? ""), ms)) keys[type](key)
    if (bursts.heldAt(ms)) keys.tap(bursts.heldAt(ms))
    live.step()
    keys.step()
    directions.add(play.state.direction)
  }
  return [...directions]
}

test.each([
  [LEFT + DOWN, ["up", "left", "down"]],
  [RIGHT + DOWN, ["up", "right", "down"]],
])("two arrows that arrive together (%j) steer in their order", (text, directions) => {
  const play = onBytecode(snake, { options: { Turns: "Queued" } })
  play.tap("up")
  play.until((state) => state.direction === "up")
  expect(receive(play, { 0: text })).toEqual(directions)
})

test.each([
  [DOWN + DOWN, "> Games"],
  [DOWN + DOWN + DOWN + UP, "> Games"],
  [DOWN + UP + DOWN, "> Restart"],
  [KITTY + `${DOWN}\x1b[1;1:3B`.repeat(4), "> Scores"],
])("in a menu, each tap of a burst counts (%j)", (text, row) => {
  const play = onBytecode(snake)
  play.pause()
  receive(play, { 0: text })
  expect(play.sight.rows).toContain(row)
})

test.each([70, 130, 160, 260])("down, held while its repeats arrive every %i ms, stays one hold", (everyMs) => {
  const play = onBytecode(blocks)
  play.tap("up")
  const bursts = [0, 1, 2, 3].map((count) => [500 + count * everyMs, DOWN.repeat(Math.floor(everyMs / 33))])
  const earlier = play.handheld.events.length
  receive(play, { 0: DOWN, ...Object.fromEntries(bursts) }, 2000)
  const downs = play.handheld.events.slice(earlier).map(([, event]) => event)
  expect(downs).toEqual(["+down", "-down", "+down", "-down"])
})

test("an arrow that arrives in two pieces is an arrow, however late the second is", () => {
  const [plain, kitty] = [new Keyboard(), new Keyboard()]
  expect([plain.feed("\x1b["), plain.flush(), plain.feed("A")].flat()).toEqual([{ type: "tap", key: "up" }])
  expect([kitty.feed(`${KITTY}\x1b`), kitty.flush(), kitty.feed("[A")].flat()).toEqual([{ type: "press", key: "up" }])
})

test("once half an arrow has passed for Esc, its rest is no key, and Esc waits as long as over SSH", () => {
  const keyboard = new Keyboard()
  expect(keyboard.escapeWaitMs).toBeBelow(new Keyboard(true).escapeWaitMs)
  expect([keyboard.feed("\x1b"), keyboard.flush(), keyboard.feed("[A")].flat()).toEqual([{ type: "tap", key: "pause" }])
  expect(keyboard.escapeWaitMs).toBe(new Keyboard(true).escapeWaitMs)
})
