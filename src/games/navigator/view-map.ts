import { breathe } from "../../shell/pace"
import { FIELD_TOP, frame, HEIGHT, touch } from "../../shell/screen"
import { icons } from "./art"
import { COLUMNS, KEY_SHIFT, LOCKED, ROOMS, ROWS, THING_BITS, Thing } from "./rules-house"
import { SEEN } from "./rules-people"
import { Field, Item, type NavigatorState, YOU } from "./rules-state"

/** The side of a room in px, on the dashboard and on the page of the map. */
export const SMALL = 4
export const LARGE = 8
const SMALL_X = 91
const SMALL_Y = HEIGHT - ROWS * SMALL - 1
const LARGE_X = 7

/** An arrowhead that fills a room. */
function drawYou(x: number, y: number, size: number, facing: number): void {
  const middle = size >> 1
  for (let reach = 0; reach < middle; reach++) {
    const along = facing % 3 ? size - 1 - reach - (size >> 3) : 1 + reach + (size >> 3)
    if (facing & 1) frame.fillRect(x + along, y + middle - reach, 1, 2 * reach + 1, 1)
    else frame.fillRect(x + middle - reach, y + along, 2 * reach + 1, 1, 1)
  }
}

/** Draws the sides that you have seen: a wall as a line, a door as a gap, a lock as a dot in the gap. */
export function drawMapRoom(state: NavigatorState, room: number, size: number): void {
  const { sides, people } = state
  const note = state.notes[room]
  const x = (size === SMALL ? SMALL_X : LARGE_X) + (room % COLUMNS) * size
  const y = (size === SMALL ? SMALL_Y : FIELD_TOP) + Math.floor(room / COLUMNS) * size
  const middle = size >> 1
  let icon = -1
  frame.fillRect(x + 1, y + 1, size - 1, size - 1, 0)
  if (!note) frame.set(x + middle, y + middle, 1)
  for (let way = 0; note && way < 4; way++) {
    if (!(note & (SEEN << way))) continue
    const content = sides[(room << 2) | way]
    const thing = content & THING_BITS
    const upright = way & 1
    const left = way === 1 ? x + size : x
    // The large map is a pixel too tall, and the runtime does not clip at the frame's foot.
    const top = Math.min(way === 2 ? y + size : y, HEIGHT - 1)
    frame.fillRect(left, top, upright ? 1 : size + 1, upright ? Math.min(size + 1, HEIGHT - top) : 1, 1)
    if (thing === Thing.Trader && icon < 0) icon = Item.Gold
    if (thing !== Thing.Door) continue
    const gap = middle + 1
    const inset = size >> 2
    frame.fillRect(upright ? left : left + inset, upright ? top + inset : top, upright ? 1 : gap, upright ? gap : 1, 0)
    if (!(content & LOCKED)) continue
    frame.set(upright ? left : left + middle, upright ? top + middle : top, 1)
    icon = content >> KEY_SHIFT
  }
  if (room === people[YOU + Field.Room]) drawYou(x, y, size, people[YOU + Field.Facing])
  else if (size === LARGE && icon >= 0) frame.drawImage(icons[icon], x + 1, y + 1)
  touch(x, y, size + 1, Math.min(size + 1, HEIGHT - y))
}

export async function drawMap(state: NavigatorState, size: number): Promise<void> {
  for (let room = 0; room < ROOMS; room++) {
    drawMapRoom(state, room, size)
    if (room % ROWS === 0) await breathe()
  }
}
