import fc from "fast-check"
import { expect, test } from "vitest"
import { Feed } from "../../server/navigator/feed"
import { FrameReader, frame } from "../../server/net/frames"
import { Tell } from "../../src/console/link/protocol"

const RUNS = { seed: 1, numRuns: 1000 }
const bytes = (maxLength) => fc.uint8Array({ maxLength, size: "max" }).map((array) => Buffer.from(array))
const cuts = fc.array(fc.nat(60))

function readInPieces(stream, sizes) {
  const frames = []
  const reader = new FrameReader((kind, body) => frames.push([kind, Buffer.from(body)]))
  let at = 0
  const sound = [...sizes, stream.length].every((size) => {
    at += size
    return reader.read(stream.subarray(at - size, at))
  })
  return { frames, sound }
}

test("frames come out as they went in, however the stream is split", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(255), bytes(254))), cuts, (frames, sizes) => {
      const stream = Buffer.concat(frames.map(([kind, body]) => frame(kind, body)))
      expect(readInPieces(stream, sizes)).toEqual({ frames, sound: true })
    }),
    { ...RUNS, numRuns: 200 },
  )
  expect(() => frame(Tell.Row, "x".repeat(255))).toThrow(RangeError)
})

test("any bytes are read alike however they are split, up to the first impossible length", () => {
  const stream = fc.array(fc.oneof({ arbitrary: fc.nat(5), weight: 9 }, { arbitrary: fc.nat(255), weight: 1 }), {
    maxLength: 120,
    size: "max",
  })
  fc.assert(
    fc.property(
      stream.map((array) => Buffer.from(array)),
      cuts,
      (noise, sizes) => {
        const { frames, sound } = readInPieces(noise, sizes)
        expect(readInPieces(noise, [])).toEqual({ frames, sound })
        const read = Buffer.concat(frames.map(([kind, body]) => frame(kind, body)))
        expect(noise.subarray(0, read.length)).toEqual(read)
        const next = noise[read.length]
        expect(sound).toBe(next !== 0)
        if (sound) expect(noise.length - read.length).toBeAtMost(next ?? 0)
      },
    ),
    RUNS,
  )
})

test("patches turn each view into the next, and nothing is sent when nothing changed", () => {
  const SIZE = 600
  const edits = fc.array(fc.tuple(fc.nat(SIZE - 1), fc.oneof(bytes(3), bytes(400))))
  fc.assert(
    fc.property(fc.array(edits), (steps) => {
      const feed = new Feed()
      const view = Buffer.alloc(SIZE)
      const held = Buffer.alloc(SIZE, 255)
      for (const step of steps) {
        for (const [at, edit] of step) edit.copy(view, at)
        for (const [kind, body] of readInPieces(feed.changes(view) ?? Buffer.of(), []).frames) {
          if (kind === Tell.Race) held.fill(0)
          if (kind === Tell.Patch) body.copy(held, body.readUInt16LE(), 2)
        }
        expect(held.equals(view)).toBe(true)
        expect(feed.changes(view)).toBeUndefined()
      }
    }),
    { ...RUNS, numRuns: 200 },
  )
})
