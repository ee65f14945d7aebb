import { execFileSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, onTestFinished } from "vitest"
import { BIN, eventually, homeIn } from "./cli"
import { sightOf } from "./sight"

const BRAILLE_DOTS = [
  [1, 8],
  [2, 16],
  [4, 32],
  [64, 128],
]

/** The pixels inside the border, from braille or half blocks. */
export function pixelsOf(screen) {
  const rows = [...screen.matchAll(/│(.*)│/g)].map(([, row]) => row)
  return Uint8Array.from({ length: 128 * 64 }, (_, at) => {
    const [x, y] = [at % 128, at >> 7]
    if (rows.length === 32) return (" ▀▄█".indexOf(rows[y >> 1][x]) >> (y & 1)) & 1
    const code = rows[y >> 2]?.charCodeAt(x >> 1)
    return Number(code > 0x2800 && (code & BRAILLE_DOTS[y & 3][x & 1]) > 0)
  })
}

/** A shell in a real terminal, tmux. */
export function terminal(folder, { columns = 80, rows = 24, name = "tmux" } = {}) {
  const env = { ...process.env, ...homeIn(folder), TMUX: "", HISTFILE: "" }
  const tmux = (...args) => execFileSync("tmux", ["-u", "-S", join(folder, name), ...args], { env, encoding: "utf8" })
  tmux("new-session", "-d", "-x", String(columns), "-y", String(rows), "-c", folder, "bash --norc")
  onTestFinished(() => void tmux("kill-server"))
  const screen = () => tmux("capture-pane", "-p", "-J")
  return {
    screen,
    send: (...keys) => tmux("send-keys", ...keys),
    hangUp: () => [tmux("new-window"), tmux("kill-window", "-t", "0")],
    resize: (x, y) => tmux("resize-window", "-x", String(x), "-y", String(y)),
    play: (args = "", bin = BIN) =>
      tmux("send-keys", `stty -g > before; node ${bin} ${args}; echo "exit $?"; stty -g > after`, "Enter"),
    shows: (pattern) => eventually(() => expect(sightOf(pixelsOf(screen())).status).toMatch(pattern)),
    says: (pattern) => eventually(() => expect(screen()).toMatch(pattern)),
    isRestored: () =>
      eventually(() => {
        expect(readFileSync(join(folder, "after"), "utf8")).toBe(readFileSync(join(folder, "before"), "utf8"))
        expect(tmux("display", "-p", "#{alternate_on} #{cursor_flag}").trim()).toBe("0 1")
      }),
    gamePid: () => Number(execFileSync("pgrep", ["-P", tmux("display", "-p", "#{pane_pid}").trim()])),
  }
}
