/** The last code shows as a question mark. */
const UNKNOWN = 255
/** The 16 dashes and quotation marks from this code on have the glyphs from 16 on. */
const FIRST_DASH = 0x2010

/** A byte for each letter, and a line break after the last. A letter that the font lacks becomes "?". */
export function codesOf(text: string): Buffer {
  const line = `${text}\n`
  if (line.byteLength === line.length) return Buffer.from(line)
  const codes = Buffer.alloc(line.length)
  for (let i = 0; i < line.length; i++) {
    const code = line.charCodeAt(i)
    codes[i] = code >> 4 === FIRST_DASH >> 4 ? code & 31 : Math.min(code, UNKNOWN)
  }
  return codes
}
