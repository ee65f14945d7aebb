import { spawn, spawnSync } from "node:child_process"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { inScratchFolder } from "../scratch"
import { CONFIG } from "./esp-image"
import { hex } from "./image"
import { BAUDS, type Connection, crystalIn, type Part, revisionIn, SLOWING_DOWN } from "./install"

const CANDIDATES = [
  ["esptool"],
  ["esptool.py"],
  ...["python3", "python", "py"].map((python) => [python, "-m", "esptool"]),
]
const OLDEST_MAJOR = 4
/** Debian and Ubuntu leave out the programs that esptool loads into an ESP32 or an S3. */
const LACKS_STUB = /FileNotFoundError.*stub_flasher|stub.*(not found|missing)/i

/** Runs a command, showing its progress, and returns what it printed. Words are spelt as in version 5. */
type Esptool = (after: "no-reset" | "hard-reset", command: string, ...args: string[]) => Promise<string>

function adviceFor(output: string, port: string): string {
  if (LACKS_STUB.test(output)) {
    return `This one lacks its program for this chip, as Debian's and Ubuntu's do. Run "pipx install esptool" and add --esptool ~/.local/bin/esptool, or flash from the page of "snake-handheld web", which needs no esptool.`
  }
  if (/Could not open/.test(output)) return `${port} is busy. Close any serial monitor or VS Code connection.`
  if (/MAC:/.test(output)) return "The connection broke off. Check the cable."
  return "Hold the BOOT button while you plug the board in, and try again."
}

function run(program: string, args: string[]): Promise<{ code: number | null; output: string }> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { env: { ...process.env, PYTHONUNBUFFERED: "1" } })
    let output = ""
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk
        process.stdout.write(chunk)
      })
    }
    child.on("error", reject).on("close", (code) => resolve({ code, output }))
  })
}

function findEsptool(port: string, path?: string): Esptool {
  for (const [program, ...prefix] of path ? [[path]] : CANDIDATES) {
    const { status, stdout } = spawnSync(program, [...prefix, "version"], { encoding: "utf8" })
    const major = status === 0 ? Number(/(\d+)\.\d+/.exec(stdout)?.[1]) : 0
    if (!(major >= OLDEST_MAJOR)) continue
    const spell = (word: string): string => (major === OLDEST_MAJOR ? word.replace("-", "_") : word)
    let baud = BAUDS.fast
    const esptool: Esptool = async (after, command, ...args) => {
      const options = ["--chip", "auto", "--port", port, "--baud", String(baud), "--after", spell(after)]
      const { code, output } = await run(program, [...prefix, ...options, spell(command), ...args])
      if (code === 0) return output
      const mayBeTooFast = baud === BAUDS.fast && /MAC:/.test(output) && !LACKS_STUB.test(output)
      if (!mayBeTooFast) throw new Error(`esptool failed. ${adviceFor(output, port)}`)
      console.log(SLOWING_DOWN)
      baud = BAUDS.slow
      return esptool(after, command, ...args)
    }
    return esptool
  }
  throw new Error(
    `Found no esptool ${OLDEST_MAJOR} or newer. Install it with "pip install esptool", name it with --esptool, or flash from the page of "snake-handheld web".`,
  )
}

/** Reaches a board through Espressif's esptool, which `path` may name. */
export async function connect(port: string, path?: string): Promise<Connection> {
  const esptool = findEsptool(port, path)
  const read = ({ offset, bytes }: Part): Promise<{ output: string; data: Uint8Array }> =>
    inScratchFolder(async (folder) => {
      const file = join(folder, "read.bin")
      const output = await esptool("no-reset", "read-flash", hex(offset), hex(bytes), file)
      return { output, data: readFileSync(file) }
    })
  const { output, data } = await read(CONFIG)
  const chipName = /(?:Detecting chip type\.\.\.|Connected to) (ESP[\w-]+)/.exec(output)?.[1]
  const mac = /MAC:\s+([0-9a-f:]+)/i.exec(output)?.[1]
  if (!chipName || !mac) throw new Error("esptool did not say which chip this is. Try version 4 or 5.")
  return {
    chipName,
    mac,
    revision: revisionIn(output),
    crystalMHz: crystalIn(output),
    config: data,
    read: async (part) => (await read(part)).data,
    write: (offset, bytes) =>
      inScratchFolder(async (folder) => {
        const file = join(folder, "image.bin")
        writeFileSync(file, bytes)
        await esptool("hard-reset", "write-flash", hex(offset), file)
      }),
    release: async () => void (await esptool("hard-reset", "read-mac")),
  }
}
