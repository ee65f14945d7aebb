import { once } from "node:events"
import { connect } from "node:net"
import fc from "fast-check"
import { expect, onTestFinished, test, vi } from "vitest"
import { WebSocket } from "ws"
import { LIMITS } from "../../server/limits"
import { frame } from "../../server/net/frames"
import { Wire } from "../../server/net/wire"
import { Ask, Ending, PING_MS, PROTOCOL_VERSION, SILENCE_MS, Tell } from "../../src/console/link/protocol"
import { Command } from "../../src/games/navigator/rules/state"
import { ManualClock, settle } from "../../tools/online/manual-clock"
import { Browser, closes, codeOn, dial, give, people, person, race, screenOf, serve, shows, soon } from "./support"

const HELLO = frame(Ask.Hello, PROTOCOL_VERSION)

/** A server with a race on it, which must still answer when the test ends. */
async function busyServer(settings = {}) {
  const server = await serve(settings)
  const [ann, bob] = await people(server, "Ann", "Bob")
  await race(ann, bob)
  const stillAnswers = async () => {
    for (const client of [ann, bob]) await give(client, Command.TurnLeft)
  }
  return { ...server, stillAnswers }
}

async function rawSocket({ port }) {
  const socket = connect(port, "127.0.0.1").on("error", () => {})
  onTestFinished(() => void socket.destroy())
  await once(socket, "connect")
  return socket.resume()
}

const MALFORMED = {
  "an empty frame": Buffer.of(0),
  "an oversized frame": frame(Ask.Command, Buffer.alloc(199)),
  "an unknown kind": frame(99, 1),
  "a short body": frame(Ask.Choose, 1),
  "a long body": frame(Ask.Command, 1, 1),
  "a second Hello": HELLO,
  "a second Proof": frame(Ask.Proof, Buffer.alloc(40)),
  "a Pong that nobody asked for": frame(Ask.Pong, 0, 0),
  "a flood": Buffer.concat(Array(LIMITS.frameBurst + 1).fill(frame(Ask.Command, 1))),
}

test.each(["tcp", "ws"])("what is malformed or too frequent is cut off with a reason, over %s", async (over) => {
  const server = await busyServer()
  const { secret } = await person(server, "Cy")
  for (const [what, bytes] of Object.entries(MALFORMED)) {
    for (const linked of [secret, undefined]) {
      const client = dial(server, { over, secret: linked })
      await shows(client, linked ? "Online" : "Code")
      client.send(bytes)
      await closes(client)
      expect(client.ending?.why, what).toBe(Ending.Misuse)
    }
  }
  await server.stillAnswers()
})

test("the fastest fingers are not cut off, and neither is a burst after a lag", async () => {
  const server = await serve()
  const [ann, bob] = await people(server, "Ann", "Bob")
  await race(ann, bob)
  for (const count of [...Array(10).fill(25), 0, 0, 0, 75]) {
    await give(ann, ...Array(count).fill(Command.TurnLeft))
    await server.pass(1000)
  }
  expect(ann.isClosed).toBe(false)
})

test.each([
  ["text", (socket) => socket.send("hello")],
  ["an empty message", (socket) => socket.send(Buffer.of())],
  ["a huge message", (socket) => socket.send(Buffer.alloc(100_000, 1))],
  ["pings of its own", (socket) => socket.ping()],
])("a WebSocket that sends %s is cut off", async (_, misuse) => {
  const server = await busyServer()
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/socket`).on("error", () => {})
  await once(socket, "open")
  misuse(socket)
  await soon(() => expect(socket.readyState).toBe(WebSocket.CLOSED))
  await server.stillAnswers()
})

test("a connection that says nothing, or never finishes its greeting, is closed", async () => {
  const server = await busyServer()
  const sockets = []
  for (const bytes of [Buffer.of(), HELLO.subarray(0, 2), HELLO]) {
    sockets.push(await rawSocket(server))
    sockets.at(-1).write(bytes)
  }
  await server.pass(SILENCE_MS - 100)
  expect(sockets.map(({ closed }) => closed)).toEqual([false, false, false])
  await server.pass(100)
  await soon(() => expect(sockets.map(({ closed }) => closed)).toEqual([true, true, true]))
  await server.stillAnswers()
})

test("a client that never reads cannot stay by writing", async () => {
  const server = await busyServer()
  const deaf = await person(server, "Cy")
  deaf.onFrame = () => false
  for (let ms = 0; ms < PING_MS + SILENCE_MS; ms += 1000) {
    deaf.command(Command.Look)
    await server.pass(1000)
  }
  await closes(deaf)
  await server.stillAnswers()
})

test("what piles up for a client that does not read is bounded", () => {
  let unsent = 0
  const transport = { write: ({ length }) => (unsent += length), unsent: () => unsent, destroy: vi.fn() }
  const wire = new Wire(transport, { clock: new ManualClock(), limits: LIMITS }, () => {})
  for (let count = 0; count < 1000; count++) wire.send(frame(Tell.Row, "x".repeat(98)))
  expect(transport.destroy).toHaveBeenCalledOnce()
  expect(unsent).toBeBetween(LIMITS.unreadBytes, LIMITS.unreadBytes + 100)
})

test("an address has only so many connections, and gets them back", async () => {
  const server = await serve({ limits: { connectionsPerAddress: 2 } })
  const allowed = [dial(server), dial(server, { over: "ws" })]
  for (const client of allowed) await codeOn(client)
  await closes(dial(server))
  allowed[0].hangUp()
  await settle()
  await codeOn(dial(server))
})

test("behind a proxy, each browser's own address is what is counted", async () => {
  const server = await serve({ limits: { connectionsPerAddress: 1 }, proxies: ["127.0.0.0/8"] })
  const from = (address) => dial(server, { over: "ws", headers: { "x-forwarded-for": address } })
  for (const address of ["192.0.2.1", "192.0.2.2", "no::such::address"]) await codeOn(from(address))
  await closes(from("192.0.2.1"))
})

test("noise on the port, and any frames in any order, never make a fault or disturb a race", async () => {
  const plenty = [1e6, 60]
  const server = await busyServer({ quotas: { codesShownByAddress: plenty, seatsByAccount: plenty } })
  const openings = [
    "",
    "\x02\x00\x01",
    "\x16\x03\x01",
    "GET / HTTP/1.1\r\n",
    "GET /socket HTTP/1.1\r\nHost: localhost\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\r\n",
  ]
  const noise = fc.tuple(fc.constantFrom(...openings), fc.uint8Array({ maxLength: 80 }))
  for (const [opening, bytes] of fc.sample(noise, { seed: 1, numRuns: 300 })) {
    const socket = await rawSocket(server)
    await once(socket.end(Buffer.concat([Buffer.from(opening, "latin1"), bytes])), "close").catch(() => {})
  }

  const clients = await people(server, "Cy", "Di", "Ed")
  const secrets = clients.map(({ secret }) => secret)
  const screens = new Set()
  const rows = (...numbers) => numbers.map((row) => (client) => client.answer(row))
  const acts = [
    ...rows(0, 0, 0, 0, 0, 0, 1, 1, 1, 3, 254, 255),
    (client, byte) => client.command(byte % 32),
    (client, byte) => client.send(frame(Ask.Choose, byte, byte % 3)),
    (client, byte) => (byte % 4 ? client.leave() : client.send(frame(byte % 7, byte))),
    (client, byte) => byte % 4 || client.hangUp(),
  ]
  const steps = fc.tuple(fc.nat(2), fc.constantFrom(...acts), fc.nat(255))
  for (const [who, act, byte] of fc.sample(steps, { seed: 2, numRuns: 2500, unbiased: true })) {
    if (clients[who].isClosed) {
      clients[who] = dial(server, { secret: secrets[who] })
      await shows(clients[who], /./)
    }
    act(clients[who], byte)
    await server.pass(50)
    screens.add(screenOf(clients[who]))
  }
  for (const reached of ["Host\tPlayers", "Computer rivals", "will start", "A race", " won\nTime", "best time"]) {
    expect([...screens].join()).toContain(reached)
  }
  await server.stillAnswers()
  expect((await new Browser(server).get("/")).status).toBe(200)
})
