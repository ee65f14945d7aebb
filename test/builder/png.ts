import { crc32, deflateSync } from "node:zlib"

// Writes every kind of PNG, which no library here does.

export const COLOURS = {
  ".": [0, 0, 0, 0],
  W: [255, 255, 255, 255],
  w: [254, 254, 254, 255],
  K: [0, 0, 0, 255],
  k: [30, 30, 40, 255],
  Y: [255, 255, 0, 255],
  R: [220, 0, 0, 255],
  B: [0, 0, 200, 255],
  N: [0, 0, 80, 255],
  S: [255, 205, 160, 255],
}
export const GREY = 0
export const RGB = 2
export const PALETTE = 3
export const GREY_ALPHA = 4
export const RGBA = 6
const CHANNELS = { [GREY]: [0], [RGB]: [0, 1, 2], [GREY_ALPHA]: [0, 3], [RGBA]: [0, 1, 2, 3] }
/** Of each pass of an interlaced picture: its first column and row, and its steps. */
const ADAM7 = ["0088", "4088", "0448", "2044", "0224", "1022", "0112"].map((pass) => [...pass].map(Number))

const word = (value) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255)

export function chunk(name, data = []) {
  const body = Buffer.concat([Buffer.from(name), Buffer.from(data)])
  return Buffer.from([...word(body.length - name.length), ...body, ...word(crc32(body))])
}

function packed(samples, depth) {
  const bits = samples.map((sample) => sample.toString(2).padStart(depth, "0")).join("")
  return bits.match(/.{1,8}/g).map((byte) => Number.parseInt(byte.padEnd(8, "0"), 2))
}

/** `rows` have a letter of COLOURS for each pixel. `chunks` come before the pixels, which may be cut into `pieces`. */
export function png(rows, { type = RGBA, depth = 8, interlaced = false, chunks = [], pieces = 1 } = {}) {
  const letters = [...new Set(rows.join(""))]
  const samplesOf = (letter) =>
    type === PALETTE
      ? letters.indexOf(letter)
      : CHANNELS[type].map((channel) => Math.round((COLOURS[letter][channel] / 255) * (2 ** depth - 1)))
  const every = (items, first, step) => [...items].filter((_, at) => at % step === first)
  const lines = (interlaced ? ADAM7 : [[0, 0, 1, 1]])
    .flatMap(([x, y, across, down]) => every(rows, y, down).map((row) => every(row, x, across)))
    .filter((line) => line.length)
  const data = deflateSync(Buffer.from(lines.flatMap((line) => [0, ...packed(line.flatMap(samplesOf), depth)])))
  const piece = Math.ceil(data.length / pieces)
  const palette = [
    chunk(
      "PLTE",
      letters.flatMap((letter) => COLOURS[letter].slice(0, 3)),
    ),
    chunk(
      "tRNS",
      letters.map((letter) => COLOURS[letter][3]),
    ),
  ]
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", [...word(rows[0]?.length ?? 0), ...word(rows.length), depth, type, 0, 0, Number(interlaced)]),
    ...(type === PALETTE ? palette : []),
    ...chunks,
    ...Array.from({ length: pieces }, (_, at) => chunk("IDAT", data.subarray(at * piece, (at + 1) * piece))),
    chunk("IEND"),
  ])
}
