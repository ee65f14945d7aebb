import { readFileSync } from "node:fs"
import { createServer, type Socket } from "node:net"
import { join, resolve } from "node:path"
import type { WebSocket } from "ws"
import { CODE_LIMIT } from "../../sim/core/build"
import { KEY_NAMES } from "../../sim/core/controls"
import { readSavesFile, writeSavesFile } from "../../sim/terminal/saves-file"
import type { DebuggeeNews } from "../../sim/web/remote-game"
import { choose } from "../build/choice"
import { type BuildOptions, workFolder } from "../build/index"
import { type AdapterMessage, devicescript } from "../devicescript"
import { buildFolder, loadBuild } from "../load-build"
import { ROOT } from "../paths"
import { listenOnLoopback, serveWeb } from "../web/serve"
import { Watcher } from "../web/watch"
import { webSource } from "../web/workbench"
import { Simulator } from "./simulator"

export interface DebugOptions extends BuildOptions {
  port: number
  adapterPort: number
}

/** Runs in the debugger keep their saves apart from the player's. */
const savesFile = (): string => join(workFolder(choose()), "debug-saves.json")

/**
 * The runtime keeps breakpoints in 32 sorted lists. It reads past the end of each until it meets a higher address, and
 * may stop at whatever lies there. So each list ends in a breakpoint beyond the code.
 */
const LAST_BREAKPOINTS = Array.from({ length: 32 }, (_, list) => CODE_LIMIT - 1 - list)

/** The pages that show the simulator. */
class Dashboard {
  private readonly pages = new Set<WebSocket>()
  private frame: Uint8Array = new Uint8Array()
  private state: DebuggeeNews = { notice: "Starting..." }

  constructor(private readonly simulator: Simulator) {
    simulator.on("frame", (frame) => {
      this.frame = frame
      for (const page of this.pages) page.send(frame)
    })
    simulator.on("tone", (tone) => this.send({ tone }))
  }

  private send(news: DebuggeeNews): void {
    for (const page of this.pages) page.send(JSON.stringify(news))
  }

  show(state: DebuggeeNews): void {
    this.state = state
    this.send(state)
  }

  add(page: WebSocket): void {
    const { fingers } = this.simulator
    this.pages.add(page)
    page.send(this.frame)
    page.send(JSON.stringify(this.state))
    page.on("close", () => {
      this.pages.delete(page)
      fingers.releaseAll()
    })
    page.on("message", (message) => {
      const [how, name] = String(message).split(" ")
      const key = KEY_NAMES.find((each) => each === name)
      if (key && (how === "press" || how === "release" || how === "tap")) fingers[how](key)
    })
  }
}

async function deploy(simulator: Simulator): Promise<void> {
  await simulator.run(loadBuild(), readSavesFile(savesFile()))
}

/** DeviceScript's debug adapter, for one run of the code as it is now. */
async function debug(socket: Socket, simulator: Simulator, watcher: Watcher, dashboard: Dashboard): Promise<void> {
  await watcher.build()
  const debugInfo = watcher.errors ? undefined : JSON.parse(readFileSync(join(buildFolder(), "debug.json"), "utf8"))
  if (!debugInfo) {
    dashboard.show({ notice: "The code has errors; see Problems." })
    socket.destroy()
    return
  }
  await deploy(simulator)
  const session = new (devicescript().DsDapSession)(simulator.bus, debugInfo, ({ path }) => resolve(ROOT, path))
  const sendEvent = session.sendEvent.bind(session)
  const dispatchRequest = session.dispatchRequest.bind(session)
  const print = (line: string): void =>
    sendEvent({ type: "event", seq: 0, event: "output", body: { category: "stdout", output: `${line}\n` } })
  let restarts = false
  // The adapter's own output is a trace of its protocol.
  session.sendEvent = async (event: AdapterMessage): Promise<void> => {
    if (event.event === "initialized")
      await session.client?.setBreakpoints(LAST_BREAKPOINTS).catch((error) => print(error.message))
    if (event.event === "stopped") dashboard.show({ notice: "Stopped in the debugger" })
    if (event.event !== "output") sendEvent(event)
  }
  session.dispatchRequest = (request: AdapterMessage): void => {
    if (request.command === "disconnect") restarts = Boolean(request.arguments?.restart)
    if (request.command === "continue" || request.command === "configurationDone") dashboard.show({ running: true })
    dispatchRequest(request)
  }
  simulator.on("log", print)
  simulator.isSuspended = () => session.client?.suspended ?? false
  socket.on("close", async () => {
    if (!restarts) process.exit()
    simulator.off("log", print)
    await session.finish()
    session.dispose()
  })
  session.setRunAsServer(true)
  session.start(socket, socket)
}

/** Serves the page and the debug adapter. It ends when a debugging run is stopped. */
export async function serveDebugger({ port, adapterPort, ...options }: DebugOptions): Promise<void> {
  const watcher = new Watcher(options)
  const adapter = createServer()
  const adapterAt = await listenOnLoopback(adapter, adapterPort, "--adapter-port")
  adapter.unref()
  let dashboard: Dashboard | undefined
  const address = await serveWeb(port, {
    page: () => webSource("index.html").replace("<body>", '<body class="debugging">'),
    buildStudio: () => watcher.buildStudio(),
    sockets: { "/debuggee": (page) => (dashboard ? dashboard.add(page) : page.close()) },
  })
  const simulator = new Simulator()
  dashboard = new Dashboard(simulator)
  simulator.on("save", (saves) => writeSavesFile(savesFile(), saves))
  adapter.on("connection", (socket) =>
    debug(
      socket.on("error", () => {}),
      simulator,
      watcher,
      dashboard,
    ),
  )
  await watcher.start(`The handheld is at ${address}, and the debug adapter on port ${adapterAt}`)
  if (watcher.errors) return
  await deploy(simulator)
  dashboard.show({ running: true })
}
