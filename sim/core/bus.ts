import { type Chip, Panel } from "./panel"

/** Eight bits and an acknowledge at 400 kHz. */
export const BYTE_MS = 9 / 400

export const FAULTS = ["unplug", "plug", "brownout", "glitch"] as const
/**
 * unplug, plug: the panel loses all four wires, and gets them back.
 * brownout: it loses power for an instant between two transfers, so that no write fails.
 * glitch: the next write fails half way.
 */
export type Fault = (typeof FAULTS)[number]

/** The I2C bus and the panel on it. */
export class Bus {
  panel: Panel
  plugged = true
  /** On the wire, address bytes included. */
  bytes = 0
  transactions = 0
  /** The next write will fail. */
  glitching = false

  constructor(
    private readonly chip: Chip,
    private readonly address: number,
    private readonly noise: () => number,
  ) {
    this.panel = new Panel(chip, noise)
  }

  inject(fault: Fault): void {
    if (fault === "glitch") this.glitching = true
    else if (fault === "plug") this.plugged = true
    else {
      if (fault === "unplug") this.plugged = false
      const revision = this.panel.revision
      this.panel = new Panel(this.chip, this.noise)
      this.panel.revision = revision + 1
    }
  }

  /** As the runtime's I2C call: 0, or -1 and -2 for a failed write and read. */
  transfer(address: number, written: Uint8Array, read: Uint8Array): number {
    if (!written.length && !read.length) return 0
    this.transactions++
    this.bytes++
    if (!this.plugged || address !== this.address) return written.length ? -1 : -2
    const delivered = this.glitching ? written.subarray(0, written.length >> 1) : written
    this.bytes += delivered.length
    this.panel.write(delivered)
    if (this.glitching && written.length) {
      this.glitching = false
      this.panel.cut()
      return -1
    }
    if (read.length) {
      this.bytes += read.length + (written.length ? 1 : 0)
      read.fill(this.panel.readStatus())
    }
    return 0
  }
}
