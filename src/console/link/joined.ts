/** `concat` would bring three times as much code with it. */
export function joined(first: Buffer, second: Buffer): Buffer {
  // A slice is padded past the end.
  const both = first.slice(0, first.length + second.length)
  both.blitAt(first.length, second, 0, second.length)
  return both
}
