import { createHmac } from "node:crypto"

const NOTHING = Buffer.alloc(0)

/** Its body is made of bytes, ASCII texts and Buffers. */
export function frame(kind: number, ...body: (number | string | Uint8Array)[]): Buffer {
  const parts = body.map((part) => (typeof part === "number" ? Buffer.of(part) : Buffer.from(part as string)))
  const bytes = Buffer.concat([Buffer.of(0, kind), ...parts])
  // This throws if the frame is too long.
  bytes.writeUInt8(bytes.length - 1)
  return bytes
}

export function prove(secret: Buffer, challenge: Buffer): Buffer {
  return createHmac("sha256", secret).update(challenge).digest()
}

/** Cuts a stream into frames, however it was split or joined on its way. It holds back less than one frame. */
export class FrameReader {
  private rest: Buffer = NOTHING

  constructor(private readonly onFrame: (kind: number, body: Buffer) => void) {}

  /** False at a length that no frame can have, after which the stream makes no sense. */
  read(chunk: Buffer): boolean {
    const bytes = this.rest.length ? Buffer.concat([this.rest, chunk]) : chunk
    let at = 0
    while (at < bytes.length) {
      const length = bytes[at]
      if (length === 0) return false
      const end = at + 1 + length
      if (end > bytes.length) break
      this.onFrame(bytes[at + 1], bytes.subarray(at + 2, end))
      at = end
    }
    // A copy, or a few bytes would keep a whole chunk alive.
    this.rest = at < bytes.length ? Buffer.from(bytes.subarray(at)) : NOTHING
    return true
  }
}
