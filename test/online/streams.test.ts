import { toHex } from "@exodus/bytes/hex.js"
import fc from "fast-check"
import { expect, test } from "vitest"
import { frame } from "../../server/net/frames"
import { withServer } from "../../sim/core/board-config"
import { toText } from "../../sim/core/picture"
import { Playback } from "../../sim/core/playback"
import { readRecord } from "../../sim/core/records"
import { formatReplay, parseReplay } from "../../sim/core/replay"
import { Rewinder } from "../../sim/core/rewind"
import { STORMY } from "../../sim/core/wifi"
import { navigator } from "../../sim/harness/games/navigator/index"
import { MenuStyle, Tell } from "../../src/console/link/protocol"
import { LINK_KEY } from "../../src/console/saves/record-format"
import { VIEW_BYTES } from "../../src/games/navigator/rules/seat-view"
import { loadBuild } from "../../tools/load-build"
import { withLink } from "../../tools/online/arena"
import { signUp } from "../server/support"
import { onBytecode } from "../support/play"
import { openArena, sees, startRace } from "./support"

/** A handheld whose socket has just opened, and gets only the events that a test applies. */
function connected() {
  const play = onBytecode(navigator, { config: withServer("tcp://127.0.0.1:1") })
  play.pause()
  play.choose("Online")
  play.until(() => play.handheld.socket.state === "opening")
  play.handheld.apply("net-open")
  play.settle()
  return Object.assign(play, { get: (bytes) => play.handheld.apply(`got-${toHex(bytes)}`) })
}

const menu = (serial, style, ...rows) =>
  Buffer.concat([...rows.map((row) => frame(Tell.Row, row)), frame(Tell.Menu, serial, style, "Title")])

test("frames are read however they are cut, even when many pieces come in one pass", () => {
  const play = connected()
  const bytes = menu(1, MenuStyle.Fresh, "One", "Two")
  const restore = play.handheld.snapshot()
  for (const size of [1, 2, 3, 5, 11]) {
    restore()
    for (let at = 0; at < bytes.length; at += size) play.get(bytes.subarray(at, at + size))
    play.settle()
    expect([play.sight.status, ...play.sight.rows]).toEqual(["Title", "> One", "Two"])
  }
})

test("a key answers the menu that was on the panel when it was pressed", () => {
  const play = connected()
  const written = []
  play.handheld.onSocket = { write: (bytes) => written.push([...bytes.subarray(2)]) }
  play.get(menu(1, MenuStyle.Fresh, "One", "Two"))
  play.wait("1s")
  play.tap("down")
  play.get(menu(2, MenuStyle.Update, "Two", "Three", "Four"))
  play.wait(2)
  play.tap("right")
  play.settle()
  play.tap("right")
  expect(written).toEqual([
    [1, 1],
    [2, 1],
  ])
})

test("no bytes from a server stop the firmware", () => {
  const play = connected()
  const restore = play.handheld.snapshot()
  const anyFrame = fc.tuple(fc.integer({ min: 0, max: 8 }), fc.uint8Array({ maxLength: 60 }))
  const frames = fc
    .array(anyFrame, { minLength: 1, maxLength: 12 })
    .map((all) => all.map(([kind, body]) => frame(kind, Buffer.from(body))))
  const view = fc
    .uint8Array({ minLength: VIEW_BYTES, maxLength: VIEW_BYTES })
    .map((bytes) => [frame(Tell.Race), frame(Tell.Patch, 0, 0, Buffer.from(bytes)), frame(Tell.Show, 0)])
  const noise = fc.uint8Array({ minLength: 1, maxLength: 300 }).map((bytes) => [bytes])
  fc.assert(
    fc.property(fc.oneof(frames, view, noise), (chunks) => {
      restore()
      for (const chunk of chunks) play.get(chunk)
      play.settle()
      play.tap("down", "up", "right")
      play.settle()
      expect(play.status.waiting).toBe(true)
    }),
    { seed: 16, numRuns: 150 },
  )
})

test("a flood is hung up on before it fills the heap", () => {
  const play = connected()
  const shows = Buffer.concat([frame(Tell.Race), ...Array(340).fill(frame(Tell.Show, 0))])
  for (let step = 0; step < 200; step++) {
    for (let count = 0; count < 5; count++) play.get(shows)
    play.wait(1)
  }
  play.settle()
  expect(play.status.screen).toBe("online notice")
})

test("a run on a stormy network replays without a server, and the replay holds no secret", async () => {
  const arena = await openArena()
  const browser = await signUp(arena.server, "Ann")
  const ann = arena.add({}, { ...STORMY, dropChance: 0, lossChance: 0 })
  await ann.goOnline("Link this handheld")
  await browser.post("/link", { code: ann.sight.status.split("Code ")[1] })
  await ann.shows("Online Ann")
  const again = arena.add({ saves: ann.handheld.saves })
  await startRace(arena, [ann, await arena.enter("Bob")])
  ann.wifi.weather = { ...STORMY, dropChance: 30 }
  const pictures = new Map()
  for (let count = 0; count < 100; count++) {
    await ann.tap("right")
    await arena.wait(300)
    pictures.set(ann.handheld.time, toText(ann.handheld.pixels()))
  }
  await again.goOnline("")
  await sees(arena, again, {})
  await arena.server.stop()
  expect(ann.handheld.events.filter(([, event]) => event === "net-open").length).toBeAbove(1)

  const secret = toHex(readRecord(ann.handheld.saves, LINK_KEY).data.subarray(0, 40))
  for (const [{ handheld }, seen] of [
    [ann, pictures],
    [again, new Map([[again.handheld.time, toText(again.handheld.pixels())]])],
  ]) {
    const text = formatReplay(handheld)
    const allHex = [...text.matchAll(/(?:got-|save link )(\w+)/g)].map(([, hex]) => hex).join("")
    for (let at = 0; at < secret.length; at += 8) expect(allHex).not.toContain(secret.slice(at, at + 8))
    const playback = new Playback(loadBuild(), parseReplay(Buffer.from(text)))
    for (const [time, picture] of seen) {
      playback.runTo(time)
      expect(toText(playback.handheld.pixels())).toBe(picture)
    }
  }
})

test("rewinding does nothing online, and afterwards reaches back only to the end of that", async () => {
  const arena = await openArena()
  const ann = arena.add({ saves: await withLink({}, arena.server, "Ann") })
  const { handheld } = ann
  const rewinder = new Rewinder(handheld)
  handheld.onPass = () => queueMicrotask(() => rewinder.record())
  await arena.wait(5000)
  const offlineAt = handheld.time
  expect(rewinder.earliest).toBeBelow(offlineAt - 4000)
  await ann.goOnline("Online Ann")
  const onlineAt = handheld.time
  rewinder.seek(offlineAt)
  expect([handheld.time, rewinder.goOn()]).toEqual([onlineAt, false])
  await ann.choose("My record", "0 of 0 won")

  await ann.tap("left")
  await ann.shows("Create a game")
  const leftAt = handheld.time
  await ann.tap("left")
  await arena.wait(5000)
  handheld.onPass = undefined
  expect(rewinder.earliest).toBeBetween(leftAt, leftAt + 200)
  rewinder.seek(leftAt + 1000)
  expect([handheld.time, ann.screen]).toEqual([leftAt + 1000, "pause menu"])
})
