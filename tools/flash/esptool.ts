import { spawn, spawnSync } from "node:child_process"

const CANDIDATES = [
  ["esptool"],
  ["esptool.py"],
  ...["python3", "python", "py"].map((python) => [python, "-m", "esptool"]),
]
const OLDEST_MAJOR = 4
const BAUD = 460_800

export interface Esptool {
  /** Runs a command, showing its progress, and returns what it printed. Words are spelt as in version 5. */
  run(chip: string, port: string, after: "no-reset" | "hard-reset", command: string, ...args: string[]): Promise<string>
}

function adviceFor(output: string, port: string): string {
  if (/Wrong .*chip argument/i.test(output)) return "This board has another chip. Check --board."
  if (/Could not open/.test(output)) return `${port} is busy. Close any serial monitor or VS Code connection.`
  return "Hold the BOOT button while you plug the board in, and try again."
}

export function findEsptool(path?: string): Esptool {
  for (const [program, ...prefix] of path ? [[path]] : CANDIDATES) {
    const { status, stdout } = spawnSync(program, [...prefix, "version"], { encoding: "utf8" })
    const major = status === 0 ? Number(/(\d+)\.\d+/.exec(stdout)?.[1]) : 0
    if (!(major >= OLDEST_MAJOR)) continue
    const spell = (word: string): string => (major === OLDEST_MAJOR ? word.replace("-", "_") : word)
    return {
      run: (chip, port, after, command, ...args) =>
        new Promise((resolve, reject) => {
          const options = ["--chip", chip, "--port", port, "--baud", String(BAUD), "--after", spell(after)]
          const child = spawn(program, [...prefix, ...options, spell(command), ...args], {
            env: { ...process.env, PYTHONUNBUFFERED: "1" },
          })
          let output = ""
          for (const stream of [child.stdout, child.stderr]) {
            stream.on("data", (chunk) => {
              output += chunk
              process.stdout.write(chunk)
            })
          }
          child.on("error", reject).on("close", (code) => {
            if (code === 0) resolve(output)
            else reject(new Error(`esptool failed. ${adviceFor(output, port)}`))
          })
        }),
    }
  }
  throw new Error(
    `Found no esptool ${OLDEST_MAJOR} or newer. Install it with "pip install esptool", or name it with --esptool.`,
  )
}
