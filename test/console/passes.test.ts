import { expect, test } from "vitest"
import { KEY_NAMES } from "../../sim/core/controls"
import { snake } from "../../sim/harness/games/snake"
import { BUDGET, Meter } from "../../sim/harness/meter"
import { onBytecode } from "../support/play"

const FOUR_ARROWS_AND_BOOT = KEY_NAMES.slice(0, 5)
const ANNOUNCE_MS = 500
/** Each announcement leaves garbage, so over this many a collection falls on every part of what follows. */
const WAITS = 40

test("no pass is too long when five buttons, an announcement and a collection meet a game's start", () => {
  const { handheld } = onBytecode(snake)
  const meter = new Meter(handheld)
  handheld.run(ANNOUNCE_MS - (handheld.time % ANNOUNCE_MS))
  for (let wait = 0; wait < WAITS; wait++) {
    handheld.run(ANNOUNCE_MS)
    const undo = handheld.snapshot()
    for (const key of FOUR_ARROWS_AND_BOOT) handheld.setKey(key, true)
    handheld.run(150)
    undo()
  }
  expect(meter.longestPassMs).toBeBetween(15, BUDGET.passMs)
})
