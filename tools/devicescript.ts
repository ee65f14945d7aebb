import { readFileSync } from "node:fs"
import { createRequire } from "node:module"
import type { Socket } from "node:net"
import { dirname } from "node:path"
import { compileFunction } from "node:vm"
import type { DebugInfo } from "../builder/compiler"
import { pinnedCli } from "./paths"

// The parts of DeviceScript that the debugger uses. They lie inside its CLI's one file, which exports only the command line.

export interface StockRuntime {
  devsStart(): void
  devsDeploy(bytecode: Uint8Array): void
  handlePacket(frame: Uint8Array): void
}

export interface JacdacBus {
  on(event: string, listener: (frame: Uint8Array) => void): void
  start(): void
  processFrame(frame: Uint8Array, sender: string): void
}

export interface AdapterMessage {
  type: string
  seq: number
  event?: string
  body?: object
  command?: string
  arguments?: { restart?: boolean }
}

interface AdapterSession {
  client?: { suspended: boolean; setBreakpoints(addresses: number[]): Promise<void> }
  sendEvent(event: AdapterMessage): void
  dispatchRequest(request: AdapterMessage): void
  setRunAsServer(isServer: boolean): void
  start(input: Socket, output: Socket): void
  finish(): Promise<void>
  dispose(): void
}

interface Parts {
  devsFactory(): Promise<StockRuntime>
  JDBus: new (transports: [], options: object) => JacdacBus
  crc(bytes: Uint8Array): number
  DsDapSession: new (bus: JacdacBus, debugInfo: DebugInfo, find: (source: { path: string }) => string) => AdapterSession
}

const EXPORTS = "{ devsFactory, JDBus, crc, DsDapSession: import_dap.DsDapSession }"

let parts: Parts | undefined

/** The first call takes a second. */
export function devicescript(): Parts {
  if (!parts) {
    const file = pinnedCli()
    const names = ["module", "exports", "require", "__filename", "__dirname"]
    const load = compileFunction(`${readFileSync(file, "utf8")}\nreturn ${EXPORTS}`, names, { filename: file })
    parts = load({}, {}, createRequire(file), file, dirname(file)) as Parts
  }
  return parts
}
