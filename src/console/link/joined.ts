/** `concat` would bring three times as much code with it. */
export function joined(first: Buffer, second: Buffer): Buffer {
  const both = Buffer.alloc(first.length + second.length)
  both.blitAt(0, first, 0, first.length)
  both.blitAt(first.length, second, 0, second.length)
  return both
}
