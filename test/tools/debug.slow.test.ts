import { execFileSync } from "node:child_process"
import { once } from "node:events"
import { readFileSync } from "node:fs"
import { connect } from "node:net"
import { join } from "node:path"
import { expect, onTestFinished, test } from "vitest"
import WebSocket from "ws"
import { ROOT } from "../../tools/paths"
import { background, cli, eventually } from "../support/cli"
import { copyOfProject } from "../support/project"

// What lies beneath F5: DeviceScript's own runtime and debug adapter.

const BIN = "bin/snake-handheld.js"
const RULES = "src/games/snake/rules/move.ts"

function adapterOn(port) {
  const socket = connect(port, "127.0.0.1").setEncoding("utf8")
  onTestFinished(() => void socket.destroy())
  let text = ""
  let seq = 0
  socket.on("data", (chunk) => {
    text += chunk
  })
  const messages = () =>
    text
      .split(/Content-Length: \d+\r\n\r\n/)
      .slice(1)
      .map((json) => JSON.parse(json))
  const awaited = (test) => eventually(() => messages().findLast(test) ?? expect.fail("not yet"))
  return {
    socket,
    messages,
    event: (name) => awaited(({ event }) => event === name),
    async request(command, args = {}) {
      const json = JSON.stringify({ seq: ++seq, type: "request", command, arguments: args })
      socket.write(`Content-Length: ${Buffer.byteLength(json)}\r\n\r\n${json}`)
      return (await awaited(({ request_seq }) => request_seq === seq)).body
    },
  }
}

test("a key on the page leads to a breakpoint; no protocol is shown; a busy port gets one line; Stop ends it", async () => {
  const cwd = copyOfProject()
  const server = background([BIN, "debug", "--port", "0", "--adapter-port", "0"], { cwd })
  const [, host, port] = await eventually(() => /http:\/\/(\S+)\/, .* port (\d+)/.exec(server.output()).slice())
  const busy = await cli(["debug", "--adapter-port", port], cwd, { bin: BIN })
  expect([busy.code, busy.stderr]).toEqual([1, expect.stringMatching(/^Port \d+ is in use[^\n]*\n$/)])

  const adapter = adapterOn(Number(port))
  const lines = readFileSync(join(cwd, RULES), "utf8").split("\n")
  const line = 1 + lines.findIndex((text) => text.includes("const next = neighbour"))
  await adapter.request("initialize", { adapterID: "node", pathFormat: "path", linesStartAt1: true })
  await adapter.request("launch", { stopOnEntry: false })
  await adapter.event("initialized")
  await adapter.request("setBreakpoints", { source: { path: join(cwd, RULES) }, breakpoints: [{ line }] })
  await adapter.request("configurationDone")
  const page = new WebSocket(`ws://${host}/debuggee`)
  await once(page, "open")
  const tapping = setInterval(() => page.send("tap up"), 300)
  const { body } = await adapter.event("stopped").finally(() => clearInterval(tapping))
  const { stackFrames } = await adapter.request("stackTrace", { threadId: body.threadId })
  expect(stackFrames[0]).toMatchObject({ name: "move", line })
  const printed = adapter.messages().filter(({ event }) => event === "output")
  expect(printed.map((message) => message.body.output).join("")).toMatch(/^[^{]*start: snake-handheld[^{]*$/)

  adapter.socket.end()
  await once(page, "close")
})

test("the TypeScript of today's editors finds no error in the firmware", () => {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc")
  expect(execFileSync("node", [tsc, "-p", "src", "--noEmit"], { cwd: ROOT, encoding: "utf8" })).toBe("")
})
