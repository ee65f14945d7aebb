import { readFileSync } from "node:fs"
import { createRequire } from "node:module"
import type { Socket } from "node:net"
import { dirname } from "node:path"
import { compileFunction } from "node:vm"
import { devicescriptFile } from "./paths"

// The parts of DeviceScript that the tools use. They lie inside its CLI's one file, which exports only the command line.

export interface DebugInfo {
  functions: { name: string; startpc: number }[]
  globals: { name: string }[]
  /** Triples: change of position in the joined sources, length, change of pc. */
  srcmap: number[]
  sources: { path: string; text: string }[]
}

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
  compiler: {
    resolveBuildConfig(local: object): object
    preludeFiles(config: object): Record<string, string>
    compileWithHost(entry: string, host: object): { success: boolean; binary: Uint8Array; dbg: DebugInfo }
    formatDiagnostics(diagnostics: unknown[], plain: boolean): string
  }
  devsFactory(): Promise<StockRuntime>
  JDBus: new (transports: [], options: object) => JacdacBus
  crc(bytes: Uint8Array): number
  DsDapSession: new (bus: JacdacBus, debugInfo: DebugInfo, find: (source: { path: string }) => string) => AdapterSession
}

const EXPORTS = "{ compiler: import_compiler4, devsFactory, JDBus, crc, DsDapSession: import_dap.DsDapSession }"

const CHECKER = "this.checker = this.tree.getTypeChecker();"

/** The compiler asks TypeScript the same questions many times over, which is a quarter of its time. */
function rememberAnswers(checker: Record<string, (question: object) => unknown>): void {
  for (const name of ["getFullyQualifiedName", "getTypeAtLocation", "getSymbolAtLocation"]) {
    const ask = checker[name]
    const answers = new Map<object, unknown>()
    checker[name] = (question) => (answers.has(question) ? answers : answers.set(question, ask(question))).get(question)
  }
}

let parts: Parts | undefined

/** The first call takes a second. */
export function devicescript(): Parts {
  if (!parts) {
    const file = devicescriptFile("built/devicescript-cli.cjs")
    const code = readFileSync(file, "utf8").replace(CHECKER, `${CHECKER} rememberAnswers(this.checker);`)
    const source = `${code}\nreturn ${EXPORTS}`
    const load = compileFunction(
      source,
      ["module", "exports", "require", "__filename", "__dirname", "rememberAnswers"],
      {
        filename: file,
      },
    )
    parts = load({}, {}, createRequire(file), file, dirname(file), rememberAnswers) as Parts
  }
  return parts
}
