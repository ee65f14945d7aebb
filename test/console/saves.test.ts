import { createHash } from "node:crypto"
import fc from "fast-check"
import { describe, expect, test } from "vitest"
import { navigator } from "../../sim/harness/games/navigator"
import { snake } from "../../sim/harness/games/snake"
import { steerOnTour } from "../../sim/harness/games/snake/bot"
import { Phase } from "../../src/shell/rules"
import { dieWith, layTrap } from "../games/snake/positions"
import { expectPicture, onBytecode } from "../support/play"

/** A record of 12, a changed setting, and a paused snake. */
function usedHandheld() {
  const play = onBytecode(snake)
  dieWith(play, 12)
  play.wait("1s")
  play.pause()
  play.choose("System", "Brightness")
  play.tap("left")
  play.wait("200ms")
  play.tap("left")
  play.wait("200ms")
  play.command("tour", 50)
  play.pause()
  return play
}

/** Which of the three a handheld with these saves still has. */
function survivors(saves) {
  const play = onBytecode(snake, { saves })
  const told = play.status.screen === "notice"
  if (told) {
    play.tap("right")
    play.settle()
  }
  const isPaused = play.state.phase === Phase.Playing
  if (isPaused) play.choose("Restart")
  return {
    told,
    paused: isPaused,
    record: play.sight.status.includes("Best 12"),
    setting: play.handheld.bus.panel.contrast === 0xff,
  }
}

/** A one-piece record as the docs describe it. */
function record(version, data) {
  const body = Buffer.from([version, data.length, 0, ...data])
  return Buffer.concat([Buffer.of(0), createHash("sha256").update(body).digest().subarray(0, 4), body]).toString("hex")
}

const used = usedHandheld().handheld.saves

test("a paused snake of 383 cells survives a power cycle, and goes on to win", () => {
  const play = onBytecode(snake)
  play.command("tour", 383)
  play.pause()
  const before = play.handheld.inspector.read("activeState")
  play.restart()
  expect(play.handheld.inspector.read("activeState")).toEqual(before)
  play.resume()
  steerOnTour(play)
  expect(play.state.phase).toBe(Phase.Won)
})

test("settings, records and the paused game survive together, in keys and values that the runtime takes", () => {
  expect(survivors(used)).toEqual({ told: false, paused: true, record: true, setting: true })
  for (const [key, value] of Object.entries(used))
    expect([key.length <= 13, value.length / 2 < 200]).toEqual([true, true])
})

test("a record made as the docs describe is read", () => {
  const play = onBytecode(snake, { saves: { "snake.o": record(1, [2, 3, 0, 0, 0, 0, 0, 0]) } })
  expect(play.state).toMatchObject({ table: 2, level: 4 })
})

test("a large state takes the other set of keys and commits last, so the old one is whole until then", () => {
  const play = onBytecode(navigator)
  play.tap("right")
  play.until((state) => state.phase === Phase.Playing && play.status.waiting)
  play.wait("2s")
  play.pause()
  const [old, { time }] = [play.handheld.saves, play.state]
  expect(
    Object.keys(old)
      .filter((key) => key.startsWith("nav.p"))
      .slice(-2),
  ).toEqual(["nav.p11", "nav.p"])
  play.resume()
  play.wait("1s")
  play.pause()
  expect(play.state.time).toBeAbove(time)
  expect(onBytecode(navigator, { saves: { ...play.handheld.saves, "nav.p": old["nav.p"] } }).state.time).toBe(time)
})

describe("damage", () => {
  const owner = (key) => ({ system: "setting", "snake.r": "record" })[key] ?? "paused"

  test("a changed byte or a shortened value costs only its own record, and the player is told", () => {
    fc.assert(
      fc.property(
        fc.constantFrom(...Object.keys(used)),
        fc.nat(),
        fc.integer({ min: 1, max: 255 }),
        fc.boolean(),
        (key, place, flip, shorten) => {
          const bytes = Buffer.from(used[key], "hex")
          bytes[1 + (place % (bytes.length - 1))] ^= flip
          const damaged = (shorten ? bytes.subarray(0, 2 + (place % (bytes.length - 1))) : bytes).toString("hex")
          const all = { paused: true, record: true, setting: true }
          // Zeros that are missing from the end do no harm.
          const isWhole = damaged.padEnd(used[key].length, "0") === used[key]
          expect(survivors({ ...used, [key]: damaged })).toEqual({ ...all, told: !isWhole, [owner(key)]: isWhole })
        },
      ),
      { seed: 9, numRuns: 60 },
    )
  })

  test("a damaged record is told of once, and replaced by the next good one", async () => {
    const play = onBytecode(snake, { saves: { "snake.r": "ff".repeat(168) } })
    await expectPicture(play, "notice-damaged")
    play.tap("right")
    play.restart()
    dieWith(play, 3)
    play.restart()
    expect(play.sight.status).toMatch(/Best 3/)
  })

  test("records of newer firmware are told of and left alone, and no record is claimed in their place", async () => {
    const saves = { "snake.r": record(2, [1, 2, 3]), "snake.p": record(9, [4]), "later.p": record(1, [5]) }
    const play = onBytecode(snake, { saves })
    await expectPicture(play, "notice-foreign")
    for (const title of ["Snake: scores", "Snake: paused round"]) {
      expect(play.sight.status).toBe(title)
      play.tap("right")
      play.settle()
    }
    play.tap("up")
    play.pause()
    expect(play.sight.status).toMatch(/^Snake Not saved/)
    dieWith(play, 3)
    expect([play.sight.status, play.handheld.saves]).toEqual([expect.stringMatching(/No record/), saves])
    play.wait("1s")
    play.pause()
    play.choose("System")
    play.tap("up", "right")
    play.wait("1s")
    expect(play.sight.rows.join(" ")).toMatch(/^Not all could be saved.*power switch\.$/)
  })
})

describe("flash is written", () => {
  test("never during play or while browsing menus", () => {
    const play = onBytecode(snake)
    play.wait("1s")
    let writes = 0
    play.handheld.onSave = () => writes++
    play.pause()
    play.choose("Options")
    play.tap("left")
    play.choose("System")
    play.tap("left", "left")
    for (let move = 0; move < 400; move++) steerOnTour(play)
    expect(play.state.score).toBeAbove(0)
    expect(writes).toBe(0)
  })

  test.each([
    ["the pause menu", (play) => play.press("pause")],
    ["the end screen", () => {}],
  ])("wholly before the first byte of %s goes to the panel", (_, cause) => {
    const play = onBytecode(snake)
    const { bus } = play.handheld
    play.command("set", { score: 5 })
    layTrap(play)
    play.until((state) => state.peril)
    const before = play.handheld.saves
    let atFirstByte: object | undefined
    const transfer = bus.transfer.bind(bus)
    bus.transfer = (...args) => {
      const result = transfer(...args)
      if (bus.panel.dataSelected) atFirstByte ??= play.handheld.saves
      return result
    }
    cause(play)
    play.wait("2s")
    expect(atFirstByte).not.toEqual(before)
    expect(atFirstByte).toEqual(play.handheld.saves)
  })
})
