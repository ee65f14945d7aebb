import { toHex } from "@exodus/bytes/hex.js"
import { expect, test } from "vitest"
import { readRecord } from "../../sim/core/records"
import { Wifi } from "../../sim/core/wifi"
import { dialFromNode } from "../../sim/terminal/dial"
import { LINK_KEY } from "../../src/console/saves/record-format"
import { withLink } from "../../tools/online/arena"
import { openArena, racing, sees } from "./support"

test("a player who goes on turning after the link has broken keeps the seat", async () => {
  const [arena, ann] = await racing(2)
  for (const event of ["wifi-off", "net-reset"]) ann.handheld.apply(event)
  for (let turns = 0; turns < 8; turns++) {
    await arena.wait(600)
    await ann.tap("left")
  }
  ann.handheld.apply("wifi-on")
  await sees(arena, ann, {})
})

test("a handheld that calls back takes no seat from the device that its owner has moved to", async () => {
  const [arena, board] = await racing(2)
  board.handheld.apply("wifi-off")
  await board.shows("No Wi-Fi", 20_000)
  const other = arena.add({ saves: await withLink({}, arena.server, "Ann") })
  await other.goOnline("The exit!")
  board.handheld.apply("wifi-on")
  await board.shows("Disconnected")
  expect([board.text, other.screen]).toEqual([expect.stringMatching(/another\sdevice/), "online race"])
})

test("a menu says when the server is silent, and left then leads back", async () => {
  const arena = await openArena()
  const ann = await arena.enter("Ann")
  ann.handheld.apply("wifi-off")
  await ann.shows("Waiting for the server...", 4000)
  await ann.tap("left")
  await ann.shows("> Online")
})

test("a secret is proved to no server but its own", async () => {
  const [home, elsewhere] = [await openArena(), await openArena()]
  const saves = await withLink({}, home.server, "Ann")
  const racer = elsewhere.add({ saves })
  let sent = ""
  new Wifi(racer.handheld, (...call) => {
    const { write, close } = dialFromNode(...call)
    return {
      close,
      write: (bytes) => {
        sent += toHex(bytes)
        write(bytes)
      },
    }
  })
  await racer.goOnline("Link this handheld")
  expect(sent).toMatch(/29020{16}/)
  expect(sent).not.toContain(toHex(readRecord(saves, LINK_KEY).data.subarray(0, 8)))
})
