import { expect, test } from "vitest"
import { Gamepads } from "../../../sim/web/gamepads"

const HAT_AT_REST = 9 / 7

function pad() {
  const gamepads = new Gamepads()
  return (changes) => {
    const axes = Object.assign([0, 0, 0, 0, 0, 0, 0, 0, 0, HAT_AT_REST], changes)
    return gamepads.keysOn([{ index: 0, mapping: "", buttons: [], axes }]).filter(Boolean)
  }
}

test("a pad on axes 6 and 7, or on a hat at axis 9, steers", () => {
  const keys = pad()
  const moves = [{}, { 6: -1 }, { 7: 1 }, { 9: -1 }, { 9: -3 / 7 }, { 9: 1 / 7 }, { 9: 5 / 7 }, { 9: 0 }]
  expect(moves.map(keys)).toEqual([[], ["left"], ["down"], ["up"], ["right"], ["down"], ["left"], []])
})

test("a trigger that rests at one end of such an axis holds no key", () => {
  expect(pad()({ 6: -1 })).toEqual([])
})
