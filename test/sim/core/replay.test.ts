import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { Projector } from "../../../sim/core/film"
import { Handheld } from "../../../sim/core/handheld"
import { Playback } from "../../../sim/core/playback"
import { formatReplay, parseReplay, type Replay } from "../../../sim/core/replay"
import { snake } from "../../../sim/harness/games/snake"
import { loadBuild } from "../../../tools/load-build"
import { dieWith } from "../../games/snake/positions"
import { onBytecode } from "../../support/play"

const GOOD =
  "snake-handheld replay 1\nseed 5\npanel sh1106 0x3d\nbuzzer no\nsave a 00ff\n2000 +up\n2050 -up\n3000 end\n"
const parse = (text) => parseReplay(Buffer.from(text))

test("a replay reproduces a run pixel for pixel at every step, saves and faults included", () => {
  const earlier = onBytecode(snake)
  dieWith(earlier, 8)
  const play = onBytecode(snake, { seed: 77, chip: "sh1106", saves: earlier.handheld.saves })
  const frames = new Map()
  for (const event of ["+up", "-up", "+left", "glitch", "-left", "+right", "-right", "restart", "+down"]) {
    play.handheld.apply(event)
    for (let step = 0; step < 90; step++) {
      play.handheld.step()
      if (step < 89) frames.set(play.handheld.time, Buffer.from(play.handheld.pixels()))
    }
  }
  const replay = parse(formatReplay(play.handheld))
  const playback = new Playback(loadBuild(), replay)
  for (const run of [playback, new Projector(replay.shots)]) {
    for (const [time, pixels] of frames) {
      run.runTo(time)
      expect(pixels.equals(run.pixels())).toBe(true)
    }
  }
  expect(playback.differsAt).toBeUndefined()
})

describe("the reader", () => {
  test.each([
    ["CRLF and a byte order mark", Buffer.from(`\ufeff${GOOD.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", Buffer.from(`\ufeff${GOOD}`, "utf16le")],
    [
      "tabs, comments, blank lines and no last line break",
      Buffer.from(`\n# mine\n${GOOD.replaceAll(" ", " \t").trim()}`),
    ],
    ["comments at the ends of lines", Buffer.from(GOOD.replaceAll("\n", " # note\n"))],
    ["other capitals", Buffer.from(GOOD.replace("sh1106 0x3d", "SH1106 0x3D").replace("00ff", "00FF"))],
  ])("reads %s like a clean file", (_, bytes) => {
    expect(parseReplay(bytes)).toEqual(parse(GOOD))
  })

  test.each([
    ["replay 1", "replay 5", /^line 1: version 5 needs a newer/],
    ["snake-handheld", "{", /^line 1: a replay begins/],
    ["seed 5", "seed -1", /^line 2: the seed/],
    ["seed 5\n", "", /"seed" is missing/],
    ["sh1106", "sh1107", /^line 3: "sh1107" is not one of/],
    ["00ff", "00f", /^line 5: a must be 1 to 200 bytes/],
    ["00ff", "00".repeat(231), /^line 5: a must be 1 to 200 bytes/],
    ["2000 +up", "2000 +jump", /^line 6: "\+jump" is not one of/],
    ["2000 +up", "2000 +up +down", /^line 6: "\+down" is one word too many/],
    ["2000 +up", "2000 show AAAF", /^line 6: its picture is damaged/],
    ["2000 +up", "2000 show AAQB/w==", /^line 6: its picture is damaged/],
    ["2000 +up", "2000 show", /^line 6: its picture is damaged/],
    ["2000", "2005", /^line 6: .*multiple of 10/],
    ["2050", "1000", /^line 7: .*before/],
    ["3000 end", "999999999999 end", /^line 8: the limit is 24 hours/],
    ["3000 end\n", "", /cut short/],
    ["3000 end", "3000 end\n4000 +up", /^line 9: nothing may follow/],
  ])("with %j as %j, it says %s", (good, bad, message) => {
    expect(() => parse(GOOD.replace(good, bad))).toThrow(message)
  })

  test("any damage gives a message of its own, or a replay that runs", () => {
    const edits = fc.array(fc.tuple(fc.nat(GOOD.length), fc.nat(6), fc.string({ maxLength: 3 })), {
      minLength: 1,
      maxLength: 3,
    })
    let ran = 0
    fc.assert(
      fc.property(edits, (changes) => {
        const text = changes.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), GOOD)
        let replay: Replay
        try {
          replay = parse(text)
        } catch (error) {
          expect(error.message).toMatch(/^(line \d+: (?!Cannot)|the (file|line))/)
          return
        }
        new Playback(loadBuild(), replay).runTo(2500)
        ran++
      }),
      { seed: 3, numRuns: 1500 },
    )
    expect(ran).toBeAbove(5)
  })
})

test("a flipped bit in a picture or its time is found", () => {
  const handheld = new Handheld(loadBuild())
  handheld.boot()
  const text = formatReplay(handheld)
  const parsed = (changed) => () => parseReplay(Buffer.from(changed))
  expect(parsed(text)).not.toThrow()
  const flipped = (_, data) => {
    const bytes = Buffer.from(data, "base64")
    bytes[3] ^= 1
    return `show ${bytes.toString("base64")}`
  }
  expect(parsed(text.replace(/show (\S+)/, flipped))).toThrow("so the file is damaged")
  expect(parsed(text.replace(/\d+ show/, "10 show"))).toThrow("so the file is damaged")
})

test("a huge file of blank lines, or of short ones, is refused with its cause", () => {
  expect(() => parseReplay(Buffer.alloc(200_000_000, "\n"))).toThrow("the file is empty")
  expect(() => parseReplay(Buffer.alloc(200_000_000, "#\n"))).toThrow("the limit is 3,000,000 lines")
})
