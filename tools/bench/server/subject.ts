// The process that is measured: the real server, or with no data folder a bare WebSocket echo.

import { once } from "node:events"
import type { AddressInfo } from "node:net"
import { monitorEventLoopDelay } from "node:perf_hooks"
import { WebSocketServer } from "ws"
import { LIMITS } from "../../../server/limits"
import { startServer } from "../../../server/start"

export interface Usage {
  cpuMs: number
  peakMegabytes: number
  /** The longest that its thread was held up since it was last asked. */
  heldMs: number
}

async function echo(): Promise<number> {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 })
  server.on("connection", (socket) => socket.on("message", (bytes) => socket.send(bytes)).on("error", () => {}))
  await once(server, "listening")
  return (server.address() as AddressInfo).port
}

async function referee(data: string): Promise<number> {
  // All players share one address here, and some send at full rate. The checks still run.
  const limits = { connectionsPerAddress: LIMITS.connections, framesPerSecond: 1e9, frameBurst: 1e9 }
  return (await startServer({ host: "127.0.0.1", port: 0, data, ...JSON.parse(process.env.SERVED ?? ""), limits })).port
}

const delays = monitorEventLoopDelay({ resolution: 1 })
delays.enable()
const [data] = process.argv.slice(2)
process.send?.(await (data ? referee(data) : echo()))
process.on("disconnect", () => process.exit())
process.on("message", () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
  process.send?.({
    cpuMs: (userCPUTime + systemCPUTime) / 1000,
    peakMegabytes: (maxRSS * 1024) / 1e6,
    heldMs: delays.max / 1e6,
  } satisfies Usage)
  delays.reset()
})
