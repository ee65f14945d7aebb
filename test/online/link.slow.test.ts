import { once } from "node:events"
import { createServer } from "node:net"
import { toHex } from "@exodus/bytes/hex.js"
import { describe, expect, onTestFinished, test } from "vitest"
import { frame } from "../../server/net/frames"
import { BATTERY, withServer } from "../../sim/core/board-config"
import { readRecord } from "../../sim/core/records"
import { Wifi } from "../../sim/core/wifi"
import { navigator } from "../../sim/harness/games/navigator/index"
import { BytecodePlay } from "../../sim/harness/on-bytecode"
import { dialFromNode } from "../../sim/terminal/dial"
import { Ask, PROTOCOL_VERSION, SECRET_BYTES } from "../../src/console/link/protocol"
import { LINK_KEY, LINK_SERVER_BYTES } from "../../src/console/saves/record-format"
import { Stage } from "../../src/games/navigator/rules/state"
import { addressOf } from "../../tools/online/arena"
import { serve, signUp } from "../server/support"
import { expectPicture, openArena, racing, sees, startRace } from "./support"

const MINUTE = 60_000

async function link(racer, browser, name) {
  await racer.shows("Link this handheld")
  await browser.post("/link", { code: racer.sight.status.split("Code ")[1] })
  await racer.shows(`Online ${name}`)
}

/** A server of another kind, which answers anything with these bytes. */
async function stranger(reply) {
  const server = createServer((socket) => socket.on("error", () => {}).once("data", () => socket.write(reply)))
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close())
  return server
}

async function stillPlaysAlone(arena, racer) {
  await racer.tap("left")
  await racer.shows("> Online")
  expect(racer.handheld.isOnline).toBe(false)
  await racer.tap("left", "right")
  await arena.wait(1500)
  expect(racer.screen).toBe("playing")
  expect(racer.handheld.inspector.read("activeState").stage).toBe(Stage.Racing)
}

test("a new handheld shows a code, keeps its secret through a restart, and loses it with Erase all", async () => {
  const arena = await openArena()
  const racer = arena.add()
  await racer.goOnline("Link this handheld")
  await link(racer, await signUp(arena.server, "Ann"), "Ann")
  await expectPicture(racer, "home")
  expect(readRecord(racer.handheld.saves, LINK_KEY).data.length).toBe(SECRET_BYTES + LINK_SERVER_BYTES)

  racer.handheld.apply("restart")
  await racer.shows("starts a race")
  await racer.goOnline("Online Ann")
  await racer.tap("left")
  await racer.shows("> Online")
  await racer.tap("left")
  const play = new BytecodePlay(navigator, racer.handheld)
  play.pause()
  play.choose("System", "Erase all", "Yes")
  expect(Object.keys(racer.handheld.saves)).not.toContain(LINK_KEY)
})

test("nothing is dialled until the player picks Online", async () => {
  const arena = await openArena()
  const racer = arena.add()
  await racer.tap("right")
  await arena.wait(5000)
  expect(racer.handheld.events.filter(([, event]) => /^(net|got)/.test(event))).toEqual([])
})

describe("each failure says which it is, and offline play goes on", () => {
  test.each([
    ["no server", {}],
    ["a server but the radio off", { server: "tcp://127.0.0.1:1", devNetwork: 1 }],
  ])("flashed with %s", async (_, config) => {
    const arena = await openArena()
    const racer = arena.add({ config })
    await racer.goOnline("No network is set up")
    await expectPicture(racer, "not-set-up")
    await stillPlaysAlone(arena, racer)
  })

  test("no Wi-Fi; it gives up after a minute, and tries again when told to", async () => {
    const arena = await openArena()
    const racer = arena.add()
    racer.handheld.apply("wifi-off")
    await racer.goOnline("No Wi-Fi")
    await expectPicture(racer, "no-wifi")
    await racer.shows("> Try again", MINUTE + 5000)
    racer.handheld.apply("wifi-on")
    await racer.tap("right")
    await racer.shows("Link this handheld")
    await stillPlaysAlone(arena, racer)
  })

  test("no server, until one is started", async () => {
    const arena = await openArena()
    await arena.server.stop()
    const racer = arena.add()
    await racer.goOnline("No server answers")
    expect(racer.text).toMatch(`127.0.0.1:${arena.server.port}`)
    arena.server = await serve({ port: arena.server.port })
    await racer.shows("Link this handheld")
    await stillPlaysAlone(arena, racer)
  })

  test.each([
    ["net-unknown", "Server not found"],
    ["net-untrusted", "No secure link"],
  ])("the runtime reports %s", async (error, words) => {
    const arena = await openArena()
    const racer = arena.add({ config: withServer("tls://games.example.org:443") })
    const dialled = []
    new Wifi(racer.handheld, (host, port, isTls, on) => {
      dialled.push([host, port, isTls])
      on.close(error)
    })
    await racer.goOnline(words)
    expect(dialled).toEqual([["games.example.org", 443, true]])
    await expectPicture(racer, error)
    await stillPlaysAlone(arena, racer)
  })

  test("a server that says nothing", async () => {
    const arena = await openArena()
    const racer = arena.add({ config: withServer(addressOf((await stranger("")).address())) })
    await racer.goOnline("Connecting...")
    await racer.shows("No server answers")
    await stillPlaysAlone(arena, racer)
  })

  test("a server of another kind", async () => {
    const arena = await openArena()
    const other = await stranger("HTTP/1.1 400 Bad Request\r\n\r\n")
    const racer = arena.add({ config: withServer(addressOf(other.address())) })
    await racer.goOnline("No game server")
    await stillPlaysAlone(arena, racer)
  })

  test("another version", async () => {
    const arena = await openArena()
    const racer = arena.add()
    const hello = toHex(frame(Ask.Hello, PROTOCOL_VERSION))
    new Wifi(racer.handheld, (...call) => {
      const { write, close } = dialFromNode(...call)
      return {
        close,
        write: (bytes) => write(toHex(bytes).startsWith(hello) ? frame(Ask.Hello, PROTOCOL_VERSION + 1) : bytes),
      }
    })
    await racer.goOnline("Versions differ")
    await expectPicture(racer, "version")
    await stillPlaysAlone(arena, racer)
  })

  test("a link that is revoked, at once and at the next call", async () => {
    const arena = await openArena()
    const browser = await signUp(arena.server, "Ann")
    const racer = await arena.enter("Ann")
    await browser.post("/unlink", { link: (await browser.links())[0] })
    await racer.shows("This handheld was unlinked")
    await racer.tap("right")
    await racer.choose("Link it again", "Link this handheld")
    await link(racer, browser, "Ann")
    await stillPlaysAlone(arena, racer)
  })

  test("a server that is stopped in a race", async () => {
    const [arena, ann] = await racing(2)
    await arena.server.stop()
    await ann.shows("Disconnected")
    expect(ann.text).toMatch(/race\sis\sover/)
    await ann.shows("< Back")
    await stillPlaysAlone(arena, ann)
  })
})

test("an attempt that the player walks away from is not closed until it has ended", async () => {
  const arena = await openArena()
  const racer = arena.add()
  const deeds = []
  let answer = () => {}
  new Wifi(racer.handheld, (_host, _port, _isTls, on) => {
    answer = on.open
    deeds.push("open")
    return { write: () => deeds.push("write"), close: () => deeds.push("close") }
  })
  for (const _ of [1, 2]) {
    await racer.goOnline("Connecting...")
    await racer.tap("left")
    await racer.shows("> Online")
  }
  expect(deeds).toEqual(["open"])
  answer()
  await arena.wait(100)
  expect(deeds).toEqual(["open", "close"])
})

test("the pause gesture does nothing in the server's menus", async () => {
  const arena = await openArena()
  const ann = await arena.enter("Ann")
  await ann.choose("Create a game", "How hard?")
  await ann.hold(["left", "right"], 300)
  await ann.hold(["right", "left"], 300)
  await arena.wait(300)
  expect(ann.sight.status).toMatch("How hard?")
})

describe("power", () => {
  async function asleepInWaitingRoom() {
    const arena = await openArena()
    const [ann, bob] = [await arena.enter("Ann"), await arena.enter("Bob")]
    await ann.choose("Create a game", "How hard?")
    await ann.choose("Normal", "Computer rivals")
    await bob.choose("Join a game", "Ann")
    await bob.choose("Ann", "Ann will start")
    await arena.wait(2.1 * MINUTE)
    expect(bob.handheld.bus.panel.lit).toBe(false)
    return [arena, ann, bob]
  }

  test("a waiting player's panel sleeps, the link stays, and the race's start wakes it", async () => {
    const [arena, ann, bob] = await asleepInWaitingRoom()
    await ann.tap("other")
    await arena.wait(500)
    await ann.choose("Start", "The exit!")
    await bob.shows("The exit!")
    expect(bob.handheld.inspector.status.power).toBe("on")
  })

  test("a guest's sleeping panel wakes when the game is called off", async () => {
    const [arena, ann, bob] = await asleepInWaitingRoom()
    arena.remove(ann.handheld)
    await arena.wait(45_000)
    expect(bob.handheld.bus.panel.lit).toBe(true)
  })

  test("in a race it dims but never sleeps; afterwards it sleeps, and on a battery switches off", async () => {
    const arena = await openArena()
    const ann = await arena.enter("Ann", { config: { ...withServer(addressOf(arena.server)), ...BATTERY } })
    await startRace(arena, [ann, await arena.enter("Bob")])
    await arena.wait(4.5 * MINUTE)
    expect(ann.handheld.inspector.status.power).toBe("dimmed")
    await ann.shows("No one won", MINUTE)
    await arena.until(
      () => ann.handheld.isOff,
      () => "It stayed on",
      11 * MINUTE,
    )
    expect(ann.handheld.isOnline).toBe(false)
  })

  test("no key acts on a panel that has gone dark, and the race is there when it comes back", async () => {
    const [arena, ann] = await racing(2)
    ann.handheld.apply("unplug")
    await ann.tap("up")
    await arena.wait(12_000)
    ann.handheld.apply("plug")
    await ann.shows("The exit!")
    await sees(arena, ann, { room: 10 })
  })
})
