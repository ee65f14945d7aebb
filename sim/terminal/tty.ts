import { Keyboard, type KeyboardEvent } from "./keyboard"

// The alternate screen, no cursor, focus reports, and the kitty protocol with a query of whether it took.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?1004h\x1b[>15u\x1b[?u"
const LEAVE = "\x1b[<u\x1b[?1004l\x1b[0m\x1b[?25h\x1b[?1049l"
/** Every terminal answers this question about itself, after all the keys that it has sent before. */
const ASK_ATTRIBUTES = "\x1b[c"
const ATTRIBUTES = /\[\?[\d;]*c/
const MOST_ANSWER_MS = 1000
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const

export interface TtyListener {
  /** All that came in one read. */
  keys(events: KeyboardEvent[]): void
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
  private readonly keyboard = new Keyboard(!!process.env.SSH_CONNECTION)

  constructor(private readonly listener: TtyListener) {
    const { stdin, stdout } = process
    const { keyboard } = this
    let escapeTimer: NodeJS.Timeout | undefined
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
      listener.keys(keyboard.feed(text))
      clearTimeout(escapeTimer)
      escapeTimer = setTimeout(() => listener.keys(keyboard.flush()), keyboard.escapeWaitMs).unref()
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

  /** For good. Over a slow link, releases of keys are still on their way, and the shell would show them as junk. */
  async leave(): Promise<void> {
    const { stdin, stdout } = process
    if (this.isTaken && this.keyboard.reportsReleases && stdin.readable) {
      this.isTaken = false
      stdout.write(LEAVE + ASK_ATTRIBUTES)
      await new Promise<void>((resolve) => {
        let heard = ""
        setTimeout(resolve, MOST_ANSWER_MS).unref()
        stdin.once("close", resolve).on("data", (text: string) => {
          heard += text
          if (ATTRIBUTES.test(heard)) resolve()
        })
      })
      stdin.pause().setRawMode(false)
    } else {
      stdin.pause()
      this.giveBack()
    }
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
