import { split } from "../shell/strings"
import { forChangedCells, LETTER, openMap, setCell, tiles } from "./maps"
import { keepPace } from "./pace"
import { HEAD_FIELDS, MOST_BYTES } from "./save-format"
import { canChange, type Fields, refill } from "./snapshot"
import { round } from "./world"

// Writes a round as bytes, and reads it back. Objects and texts are numbered as they are met, and written only once.
// A game's constants, such as its pictures, have the first numbers. So a state that points at one still does.

/** A value's first byte. Below these, it is the number itself. */
enum Tag {
  Undefined = 240,
  Null,
  False,
  True,
  Whole,
  Fraction,
  Text,
  SameText,
  List,
  Object,
  SameObject,
}

const LONGEST_NUMBER = 9
const NO_MORE_CELLS = 0

/** Of the game whose files are being loaded. */
export let constants: object[] = []

let bytes: Buffer
let at: number
let objects: object[]
let isWritten: boolean[]
/** Writing, the number of each text. Reading, the text of each number. */
let textNumbers: Fields
let texts: string[]

/** The build calls this with each object that a game declares outside its functions. */
export function addConstant(value: unknown): void {
  if (typeof value !== "object" || value === null || constants.indexOf(value) >= 0) return
  constants.push(value)
  keepPace()
  if (canChange(value)) for (const each of Array.isArray(value) ? value : Object.values(value)) addConstant(each)
}

/** The build calls this after a game's last line. */
export function endGame(): void {
  constants = []
}

function writeText(text: string): void {
  const number = textNumbers[text]
  bytes[at++] = typeof number === "number" ? Tag.SameText : Tag.Text
  if (typeof number === "number") {
    write(number)
    return
  }
  textNumbers[text] = texts.push(text) - 1
  write(text.byteLength)
  bytes.blitAt(at, Buffer.from(text), 0, text.byteLength)
  at += text.byteLength
}

function writeObject(object: object): void {
  keepPace()
  let number = objects.indexOf(object)
  if (number < 0) number = objects.push(object) - 1
  const isNew = !isWritten[number] && canChange(object)
  const isList = Array.isArray(object)
  bytes[at++] = !isNew ? Tag.SameObject : isList ? Tag.List : Tag.Object
  write(number)
  if (!isNew) return
  isWritten[number] = true
  const values = isList ? (object as unknown[]) : Object.values(object)
  const names = isList ? undefined : Object.keys(object)
  write(values.length)
  for (let i = 0; i < values.length && at <= MOST_BYTES; i += 1) {
    if (names) write(names[i])
    write(values[i])
    if ((i & 15) === 15) keepPace()
  }
}

function write(value: unknown): void {
  if (at > MOST_BYTES) return
  if (typeof value === "number") {
    const isWhole = (value | 0) === value
    if (isWhole && value >= 0 && value < Tag.Undefined) bytes[at++] = value
    else {
      bytes[at++] = isWhole ? Tag.Whole : Tag.Fraction
      if (isWhole) bytes.setAt(at, "i32", value)
      else bytes.setAt(at, "f64", value)
      at += isWhole ? 4 : 8
    }
  } else if (typeof value === "string") writeText(value)
  else if (typeof value === "boolean") bytes[at++] = value ? Tag.True : Tag.False
  else if (value === null) bytes[at++] = Tag.Null
  else if (typeof value === "object") writeObject(value)
  else bytes[at++] = Tag.Undefined
}

/** In three bytes. */
function writeCell(cell: number): void {
  write(tiles[cell] & LETTER)
  write(cell & 127)
  write(cell >> 7)
}

function readObject(tag: Tag): object {
  keepPace()
  const number = read() as number
  if (tag === Tag.SameObject) return objects[number]
  if (number === objects.length) objects.push(tag === Tag.List ? [] : {})
  const contents = (tag === Tag.List ? [] : {}) as Fields
  for (let i = 0, count = read() as number; i < count; i += 1) {
    const name = (tag === Tag.List ? i : read()) as string
    contents[name] = read()
    if ((i & 15) === 15) keepPace()
  }
  refill(objects[number], contents)
  return objects[number]
}

function read(): unknown {
  const tag = bytes[at++]
  if (tag < Tag.Undefined) return tag
  if (tag >= Tag.List) return readObject(tag)
  if (tag === Tag.SameText) return texts[read() as number]
  if (tag < Tag.Whole) return tag === Tag.Undefined ? undefined : tag === Tag.Null ? null : tag === Tag.True
  const length = tag === Tag.Text ? (read() as number) : tag === Tag.Whole ? 4 : 8
  const from = at
  at += length
  if (tag !== Tag.Text) return tag === Tag.Whole ? bytes.getAt(from, "i32") : bytes.getAt(from, "f64")
  return texts[texts.push(bytes.slice(from, at).toString()) - 1]
}

function begin(data: Buffer, known: object[]): void {
  bytes = data
  at = 0
  objects = known.slice()
  isWritten = []
  textNumbers = {}
  texts = []
}

/** `shape` changes with the state's fields, and `known` are the constants. Undefined if the round is too big. */
export function packRound(shape: number, known: object[]): Buffer {
  begin(Buffer.alloc(MOST_BYTES + LONGEST_NUMBER + 1), known)
  for (const name of split(HEAD_FIELDS, " ")) {
    bytes.setAt(at, "i32", (round as unknown as Fields)[name] as number)
    at += 4
  }
  write(shape + known.length)
  write(round.world)
  forChangedCells(writeCell)
  write(NO_MORE_CELLS)
  const packed = at > MOST_BYTES ? undefined : bytes.slice(0, at)
  begin(undefined, [])
  return packed
}

/** False, with nothing changed, for a round that was saved with another shape. */
export function restoreRound(shape: number, known: object[], data: Buffer): boolean {
  const names = split(HEAD_FIELDS, " ")
  begin(data, known)
  at = 4 * names.length
  const fits = read() === shape + known.length
  if (fits) {
    for (let i = 0; i < names.length; i++) (round as unknown as Fields)[names[i]] = data.getAt(4 * i, "i32")
    read()
    openMap()
    for (; data[at] !== NO_MORE_CELLS; at += 3) setCell(data[at + 1] + (data[at + 2] << 7), data[at])
  }
  begin(undefined, [])
  return fits
}
