import { expect, test } from "vitest"
import { Keyboard } from "../../../sim/terminal/keyboard"

const KITTY = "\x1b[?11u"

function read(...chunks) {
  const keyboard = new Keyboard()
  return [...chunks.flatMap((chunk) => keyboard.feed(chunk)), ...keyboard.flush()].map((event) =>
    Object.values(event).join(" "),
  )
}

test.each([
  [["\x1b[A\x1b[B\x1bOC\x1b[1;2D"], ["tap up", "tap down", "tap right", "tap left"]],
  [["\x1b", "[", "A"], ["tap up"]],
  [
    ["pP", "\x1b"],
    ["tap pause", "tap pause", "tap pause"],
  ],
  [["\r xZ"], ["tap a", "tap a", "tap a", "tap b"]],
  [["wq\t😀\x1b[15~\x1bOP"], Array(6).fill("tap other")],
  [["\x03"], ["control c"]],
  [["\x1b[I\x1b[O"], ["blur"]],
  [
    [KITTY, "\x1b[A\x1b[1;1:2A\x1b[1;1:3A"],
    ["press up", "release up"],
  ],
  [
    [KITTY, "\x1b[27u\x1b[27;1:3u\x1b[112u\x1b[13u"],
    ["press pause", "release pause", "press pause", "press a"],
  ],
  [[KITTY, "\x1b[57441;2u"], ["press other"]],
  [[KITTY, "\x1b[57442;5u\x1b[99;5u"], ["control c"]],
  [
    [KITTY, "\x1b[1;129C\x1b[99;133u"],
    ["press right", "control c"],
  ],
])("%j reads as %j", (chunks, events) => {
  expect(read(...chunks)).toEqual(events)
})

test.each([
  ["\x1b[1089;5u", { type: "control", letter: "c" }],
  ["\x1b[968::99;5u", { type: "control", letter: "c" }],
  ["\x1b[106::99;5u", { type: "control", letter: "j" }],
  ["\x1b[960::112u", { type: "tap", key: "pause" }],
  ["π", { type: "tap", key: "pause" }],
  ["ז", { type: "tap", key: "b" }],
  ["ч", { type: "tap", key: "a" }],
])("%j is read under any layout", (text, event) => {
  expect(new Keyboard().feed(text)).toEqual([event])
})
