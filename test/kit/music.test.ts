import { describe, expect, test } from "vitest"
import { FrameMeter } from "../../sim/core/frame-meter"
import { readNote } from "../../src/kit/notes"
import { buildKit, opened } from "./support"

const NAMES = "C C# D D# E F F# G G# A A# B".split(" ")

describe("a tune", () => {
  function read(notes) {
    const voice = { notes, at: 0 }
    const heard = []
    for (let steps = readNote(voice); steps; steps = readNote(voice)) heard.push([voice.semitone, steps])
    return heard
  }

  test("has the names of notes, with sharps, flats and octaves", () => {
    expect(read("C D E F G A B C6 F#4 Bb Cb3").map(([semitone]) => semitone)).toEqual([
      0, 2, 4, 5, 7, 9, 11, 12, -6, 10, -25,
    ])
  })

  test("has rests and long notes, with or without spaces and bars", () => {
    const expected = [
      [0, 2],
      [undefined, 1],
      [7, 3],
    ]
    for (const notes of ["C - . G - -", "C-.G--", " C - | .\nG - | - "]) expect(read(notes)).toEqual(expected)
  })

  test.each(["c", "H", "C8", "- C", "C,E", "_"])("%s is refused", (notes) => {
    expect(() => read(notes)).toThrow("is no note")
  })
})

const GAME = buildKit({
  state: "tune: 0, load: 0",
  update: 'if (pressed.up) sound("C7 D7 E7 F7 G7 A7 B7")',
  draw: "for (let i = 0; i < state.load; i++) fillRect(i, info.frame % 40, 3, 3)",
  fields: 'tempo: 5, music: () => (state.tune === 0 ? "C E . G -" : state.tune === 1 ? "A4 - - - - - - - - -" : "")',
})

/** Each note with the time at which it began, and how long it sounded. */
function listening(fields = {}, setup = {}) {
  const play = opened(GAME, setup)
  const notes = []
  play.handheld.onToneEnd = ({ hertz }, ms) => {
    const semitone = Math.round(12 * Math.log2(hertz / 523.25)) + 60
    notes.push({ name: NAMES[semitone % 12] + Math.floor(semitone / 12), at: play.handheld.now - ms, ms })
  }
  play.command("set", fields)
  play.tap("right")
  return { play, notes, names: () => notes.map(({ name }) => name).join(" ") }
}

describe("music", () => {
  test("loops at its tempo", () => {
    const { play, notes, names } = listening()
    play.wait("3s")
    expect(names()).toBe("C5 E5 G5 C5 E5 G5 C5 E5 G5")
    for (const [place, ms] of [0, 200, 600, 1000, 1200, 1600, 2000].entries())
      expect(notes[place].at - notes[0].at).toBeBetween(ms - 30, ms + 30)
    expect(notes[2].ms).toBeBetween(360, 400)
  })

  test("falls silent under a sound, and keeps its time", () => {
    const { play, notes, names } = listening()
    play.tap("up")
    play.wait("1.3s")
    expect(names()).toBe("C5 C7 D7 E7 F7 G7 A7 B7 G5 C5 E5")
    expect(notes.at(-2).at - notes[0].at).toBeBetween(970, 1030)
  })

  test("keeps its tempo while frames are skipped", () => {
    const { play, notes } = listening({ load: 120 })
    const meter = new FrameMeter(play.handheld)
    play.wait("11s")
    expect(meter.take().skipped).toBeAbove(100)
    expect(notes[30].at - notes[0].at).toBeBetween(9850, 10_150)
  })

  test("changes when its function picks another, and stops when that picks none", () => {
    const { play, notes, names } = listening()
    play.command("set", { tune: 1 })
    play.wait("0.5s")
    play.command("set", { tune: 2 })
    play.wait("3s")
    expect(names()).toBe("C5 A4")
    expect(notes[1].ms).toBeBelow(600)
  })

  test("stops with a pause, even within a long note", () => {
    const { play, notes, names } = listening({ tune: 1 })
    play.pause()
    play.wait("3s")
    expect(names()).toBe("A4")
    expect(notes[0].ms).toBeBelow(300)
  })

  test("is not heard when the sound is off", () => {
    const { play, notes } = listening({ tune: 2 })
    play.pause()
    play.choose("System", "Sound")
    play.restart()
    play.settle()
    play.resume()
    notes.length = 0
    play.command("set", { tune: 0 })
    play.tap("up")
    const { frame } = play.state
    play.until((state) => state.frame > frame + 60)
    expect(notes).toEqual([])
  })

  test("needs no buzzer", () => {
    const { play } = listening({}, { buzzer: false })
    play.wait("2s")
    expect(play.state.frame).toBeAbove(59)
  })
})
