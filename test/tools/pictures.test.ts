import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { encode } from "fast-png"
import { expect, test } from "vitest"
import { writePictures } from "../../tools/build/pictures"
import { scratch } from "../support/cli"

/** Two columns, of which the first is lit at the top, and the second below that. */
const LIT = [1, 0, 0, 1]
const png = (channels, on, off, more = {}) =>
  encode({
    width: 2,
    height: 2,
    channels,
    data: (more.depth === 16 ? Uint16Array : Uint8Array).from(LIT.flatMap((lit) => (lit ? on : off))),
    ...more,
  })

function convert(name, bytes) {
  const game = scratch()
  mkdirSync(join(game, "pictures"))
  writeFileSync(join(game, "pictures", name), bytes)
  writePictures(game)
  return readFileSync(join(game, "pictures.ts"), "utf8")
}

test.each([
  ["white on black", png(3, [255, 255, 255], [0, 0, 0])],
  ["black on a clear background", png(4, [0, 0, 0, 255], [255, 255, 255, 0])],
  ["red with a black outline", png(4, [200, 0, 0, 255], [0, 0, 0, 255])],
  ["grey of 16 bits", png(1, [60_000], [0], { depth: 16 })],
  [
    "a palette with a clear colour",
    png(1, [1], [0], {
      palette: [
        [9, 9, 9, 0],
        [0, 0, 99, 255],
      ],
    }),
  ],
  ["one bit a pixel", encode({ width: 2, height: 2, channels: 1, depth: 1, data: Uint8Array.of(0x80, 0x40) })],
])("%s gives the same sprite", (_, bytes) => {
  expect(convert("My ship.PNG", bytes)).toContain(
    "function MyShip(): Image {\n  return Image.alloc(2, 2, 1, hex`0102`)",
  )
})

test.each([
  ["ship.png", Buffer.from("GIF89a".repeat(9)), /ship\.png\(1,1\): error: it is no PNG/],
  ["ship.png", png(1, [255], [0]).subarray(0, 45), /damaged or cut short/],
  ["ship.png", png(4, [0, 0, 0, 0], [9, 9, 9, 0]), /nothing in it would be lit/],
  [
    "ship.png",
    encode({ width: 160, height: 160, channels: 1, data: new Uint8Array(160 * 160).fill(255) }),
    /160x160 px.*true size/,
  ],
  ["ship.3x2.png", png(1, [255], [0]), /frames of 3x2 do not fill/],
  ["1up.png", png(1, [255], [0]), /"1up" cannot name its sprite/],
])("%s is refused with its cause (%#)", (name, bytes, message) => {
  expect(() => convert(name, bytes)).toThrow(message)
})
