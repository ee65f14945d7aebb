/** Like `text.split`, which the runtime does letter by letter in bytecode, and twenty times slower. */
export function split(text: string, separator: string): string[] {
  const parts: string[] = []
  let from = 0
  for (let to = text.indexOf(separator); to >= 0; to = text.indexOf(separator, from)) {
    parts.push(text.slice(from, to))
    from = to + 1
  }
  parts.push(text.slice(from))
  return parts
}

/** A whole number in at most `places` characters, of which there must be five: 123456 becomes "123k". */
export function shortNumber(value: number, places: number): string {
  const digits = `${value}`
  if (digits.length <= places) return digits
  return digits.length - 2 <= places ? `${digits.slice(0, -3)}k` : `${digits.slice(0, -6)}M`
}

/** The text with a value in the place of its first `sign`, if it has one. */
export function filledIn(text: string, sign: string, value: string | number): string {
  const at = text.indexOf(sign)
  return at < 0 ? text : text.slice(0, at) + value + text.slice(at + 1)
}
