// The process that is measured: the real server, or with no data folder a bare WebSocket echo.
import { once } from "node:events"
import type { AddressInfo } from "node:net"
import { WebSocketServer } from "ws"
import { loadBuild } from "../../tools/load-build"
import { LIMITS } from "../limits"
import { startServer } from "../start"

export interface Usage {
  cpuMs: number
  peakMegabytes: number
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
  return (await startServer({ host: "127.0.0.1", port: 0, data, web: data, games: loadBuild().games, limits })).port
}

const [data] = process.argv.slice(2)
process.send?.(await (data ? referee(data) : echo()))
process.on("disconnect", () => process.exit())
process.on("message", () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
  process.send?.({ cpuMs: (userCPUTime + systemCPUTime) / 1000, peakMegabytes: (maxRSS * 1024) / 1e6 } satisfies Usage)
})
