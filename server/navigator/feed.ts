import { Tell } from "../../src/console/link/protocol"

const HEADER_BYTES = 4
const LONGEST_PATCH = 256 - HEADER_BYTES
/** Frames are put together here, and copied out. It grows to fit. */
let scratch = Buffer.alloc(0)

/** Knows what one handheld has of its seat's view, and words the changes. */
export class Feed {
  private sent?: Buffer
  private commands = 0
  private commandsShown = 0

  countCommand(): void {
    this.commands = (this.commands + 1) % 256
  }

  /** The frames that bring the handheld up to date, or undefined if it is. */
  changes(view: Buffer): Buffer | undefined {
    if (this.commands === this.commandsShown && this.sent?.equals(view)) return undefined
    if (scratch.length < 2 * view.length) scratch = Buffer.alloc(2 * view.length + 16)
    let length = 0
    if (!this.sent) {
      this.sent = Buffer.alloc(view.length)
      scratch[length++] = 1
      scratch[length++] = Tell.Race
    }
    const sent = this.sent
    for (let start = 0; start < view.length; start++) {
      if (view[start] === sent[start]) continue
      // A gap is sent along while that is cheaper than another header.
      let last = start
      const limit = Math.min(view.length, start + LONGEST_PATCH)
      for (let at = start + 1; at < limit && at - last <= HEADER_BYTES; at++) if (view[at] !== sent[at]) last = at
      scratch[length++] = last - start + HEADER_BYTES
      scratch[length++] = Tell.Patch
      length = scratch.writeUInt16LE(start, length)
      for (let at = start; at <= last; at++) scratch[length++] = sent[at] = view[at]
      start = last
    }
    scratch[length++] = 2
    scratch[length++] = Tell.Show
    scratch[length++] = this.commandsShown = this.commands
    const frames = Buffer.allocUnsafe(length)
    scratch.copy(frames, 0, 0, length)
    return frames
  }
}
