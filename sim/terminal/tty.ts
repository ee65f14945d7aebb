import { Keyboard, type KeyboardEvent } from "./keyboard"

// The alternate screen, no cursor, focus reports, and the kitty protocol with a query of whether it took.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?1004h\x1b[>15u\x1b[?u"
const LEAVE = "\x1b[<u\x1b[?1004l\x1b[0m\x1b[?25h\x1b[?1049l"
const ESCAPE_WAIT_MS = 30
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const

export interface TtyListener {
  key(event: KeyboardEvent): void
  /** The screen is new, or has another size. */
  layOut(): void
  /** The program is about to stand still. */
  suspend(): void
  resume(): void
  /** The program has to end. */
  end(): void
}

/** The terminal, taken over for a game. Whatever happens, it is given back as it was. */
export class Tty {
  private isTaken = false

  constructor(private readonly listener: TtyListener) {
    const { stdin, stdout } = process
    const keyboard = new Keyboard()
    const escapeTimer = setTimeout(() => keyboard.flush().forEach(listener.key), ESCAPE_WAIT_MS).unref()
    process.once("exit", () => this.giveBack())
    for (const signal of SIGNALS) process.on(signal, listener.end)
    process.on("SIGTSTP", () => {
      this.prepareToStop()
      process.kill(process.pid, "SIGSTOP")
    })
    process.on("SIGCONT", () => {
      this.take()
      listener.resume()
      // Node reads the size only on this signal, which a stopped job does not get.
      process.kill(process.pid, "SIGWINCH")
    })
    stdin.setEncoding("utf8").on("end", listener.end).on("error", listener.end)
    stdin.on("data", (text: string) => {
      keyboard.feed(text).forEach(listener.key)
      escapeTimer.refresh()
    })
    stdout.on("resize", listener.layOut).on("error", listener.end)
  }

  take(): void {
    if (!this.isTaken) process.stdout.write(ENTER)
    this.isTaken = true
    process.stdin.setRawMode(true)
    this.listener.layOut()
  }

  write(text: string): void {
    if (this.isTaken && text) process.stdout.write(text)
  }

  giveBack(): void {
    if (!this.isTaken) return
    this.isTaken = false
    process.stdout.write(LEAVE)
    process.stdin.setRawMode(false)
  }

  private prepareToStop(): void {
    if (this.isTaken) this.listener.suspend()
    this.giveBack()
  }

  /** What Ctrl+Z does in a terminal that is not raw: it stops the whole job, npm included. */
  suspend(): void {
    if (process.platform === "win32") return
    this.prepareToStop()
    process.kill(0, "SIGTSTP")
  }
}
