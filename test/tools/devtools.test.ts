import { once } from "node:events"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import * as jacdac from "jacdac-ts"
import { expect, onTestFinished, test } from "vitest"
import WebSocket from "ws"
import { Handheld } from "../../sim/core/handheld"
import { Sight } from "../../sim/harness/sight"
import { DEVS_ENV, devsArguments } from "../../tools/devs"
import { loadBuild } from "../../tools/load-build"
import { ROOT } from "../../tools/paths"
import { background, eventually } from "../support/cli"
import { copyOfProject } from "../support/project"

// What lies beneath F5 in VS Code: `devs devtools`, and the unmodified runtime as its simulator.
// Those tools always take ports 8081 to 8083 on loopback.

const ROLES = ["down", "left", "other", "pause", "right", "up"]
const booted = new Handheld(loadBuild())
booted.run(2000)

/** Does what the extension's dashboard does: offers buttons, and takes the screen's frames. */
async function dashboard() {
  const socket = new WebSocket("ws://127.0.0.1:8081")
  await once(socket, "open")
  const bus = new jacdac.JDBus([], { client: false, disableRoleManager: true })
  const buttons = ROLES.map((role) => new jacdac.ButtonServer(role))
  const pixels = new Uint8Array(128 * 64)
  const topics = new Set()
  bus.on(jacdac.FRAME_PROCESS, (frame) => frame._jacdac_sender !== "socket" && socket.send(frame))
  socket.on("message", (data, isBinary) => {
    if (!isBinary) return
    if (data[2] !== 0xff)
      return void bus.sendFrameAsync(Object.assign(new Uint8Array(data), { _jacdac_sender: "socket" }))
    const end = data.indexOf(0, 16)
    topics.add(data.toString("latin1", 16, end))
    for (const at of pixels.keys()) pixels[at] = (data[end + 1 + 8 * (at % 128) + (at >> 10)] >> ((at >> 7) & 7)) & 1
  })
  bus.addServiceProvider(new jacdac.JDServerServiceProvider("buttons", buttons))
  onTestFinished(async () => {
    socket.close()
    await bus.dispose()
  })
  return {
    bus,
    topics,
    sight: new Sight({ inspector: booted.inspector, pixels: () => pixels.slice() }),
    async tap(role) {
      await buttons[ROLES.indexOf(role)].sendEvent(jacdac.ButtonEvent.Down)
      await buttons[ROLES.indexOf(role)].sendEvent(jacdac.ButtonEvent.Up, new Uint8Array(4))
    },
  }
}

test("on the stock simulator a button steers, frames arrive as an indexed screen, and a new deploy keeps the saves", async () => {
  const options = { cwd: copyOfProject(), env: DEVS_ENV }
  const devtools = background(devsArguments(["devtools"]), options)
  await eventually(() => expect(devtools.output()).toMatch(/dbgserver/))
  const { bus, sight, tap, topics } = await dashboard()
  const shows = (pattern) => eventually(() => expect(sight.status).toMatch(pattern))
  background(devsArguments(["vm", "--tcp"]), options)
  const manager = await eventually(() => {
    const [found] = bus.services({ serviceClass: jacdac.SRV_DEVICE_SCRIPT_MANAGER })
    expect(found).toBeDefined()
    return found
  })
  const deploy = () =>
    jacdac.OutPipe.sendBytes(manager, jacdac.DeviceScriptManagerCmd.DeployBytecode, loadBuild().bytecode)

  await deploy()
  await shows(/^Press any arrow key/)
  const screen = await eventually(() => {
    const [found] = bus.services({ serviceClass: jacdac.SRV_INDEXED_SCREEN })
    expect(found).toBeDefined()
    return found
  })
  expect([...topics]).toEqual([`jd/${screen.serviceIndex}/pixels`])
  await tap("up")
  await shows(/^Score/)
  await eventually(async () => {
    await tap("down")
    expect(sight.status).toMatch(/^Not possible/)
  })
  await tap("pause")
  await shows(/^Snake Paused/)
  // These taps take no time, so one that comes soon after the last is bounce.
  await eventually(async () => {
    if (sight.rows[0] === "> Resume") await tap("down")
    expect(sight.rows[0]).toBe("Resume")
  })

  await deploy()
  await eventually(() => expect([sight.status, sight.rows[0]]).toEqual(["Snake Paused", "> Resume"]))
})

test("each launch configuration leads to something that exists", () => {
  const [launch, tasks] = ["launch", "tasks"].map((name) =>
    JSON.parse(readFileSync(join(ROOT, `.vscode/${name}.json`), "utf8")),
  )
  const labels = tasks.tasks.map(({ label }) => label)
  expect(launch.configurations[0]).toMatchObject({
    type: "devicescript",
    program: expect.stringMatching(/src\/main\.ts$/),
  })
  expect(labels).toEqual(
    expect.arrayContaining([
      launch.configurations[1].preLaunchTask,
      ...tasks.tasks.flatMap(({ dependsOn = [] }) => dependsOn),
    ]),
  )
  expect(tasks.inputs[0].args).toBe(`http://127.0.0.1:${tasks.tasks[0].args.at(-1)}/`)
})
