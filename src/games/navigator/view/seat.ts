import { Image } from "@devicescript/graphics"
import { drawRows } from "../../../shell/list"
import { breathe, showNow } from "../../../shell/pace"
import { FIELD_TOP, fill, HEIGHT, paint, WIDTH } from "../../../shell/screen"
import { LOST_TUNE, playTune, WON_TUNE } from "../../../shell/sound"
import { LINE_HEIGHT, print } from "../../../shell/text"
import { menuRows, Page, Report, type Seat } from "../rules/controls"
import { newsText } from "../rules/hint"
import { COLUMNS } from "../rules/house"
import { priceOf } from "../rules/people"
import { Heading, readWide, VIEW_BYTES, View } from "../rules/seat-view"
import { Command, ITEM_BITS, Item, Mode, News } from "../rules/state"
import { COMMANDS, ITEMS, textAt } from "../rules/texts"
import { ICON_SIZE, icon } from "./art"
import { DASHBOARD_X, drawMap, LARGE, LARGE_X, NEARBY, SMALL, SMALL_Y, updateSmallMap } from "./map"
import { drawFightTimer, drawScene, FIELD_HEIGHT, SCENE_WIDTH } from "./room"

export const DASHBOARD_WIDTH = WIDTH - DASHBOARD_X
const GOLD_Y = FIELD_TOP + LINE_HEIGHT
const KEYS_Y = GOLD_Y + LINE_HEIGHT
const ICON_PITCH = 8

/** The view as it was last drawn. */
let shown: Buffer
let shownHint = 0
/** Of the open menu. */
let rows: string[]

export async function openSeat(): Promise<void> {
  shown = Buffer.alloc(VIEW_BYTES)
}

export function closeSeat(): void {
  shown = rows = undefined
}

/** Images are all that the runtime can compare natively. */
function differs(view: Buffer, from: View, end: number): boolean {
  return !Image.alloc(end - from, 8, 1, view, from).equals(Image.alloc(end - from, 8, 1, shown, from))
}

function rowText(command: Command): string {
  if (command < Command.Buy) return textAt(COMMANDS, command)
  const item = command & ITEM_BITS
  return `${command < Command.Sell ? "Buy" : "Sell"} ${textAt(ITEMS, item)}\t${priceOf(item)}`
}

async function drawInventory(view: Buffer): Promise<void> {
  for (let item = Item.FirstKey; item <= Item.Flashlight; item++) {
    const y = FIELD_TOP + (item - Item.FirstKey) * LINE_HEIGHT
    await breathe()
    paint(icon(item), 0, y)
    print(`${textAt(ITEMS, item)}\t${view[View.Items + item] || "-"}`, 11, y, SCENE_WIDTH - 24)
  }
}

async function drawPage(seat: Seat, afresh: boolean): Promise<void> {
  if (afresh) {
    await breathe()
    fill(0, FIELD_TOP, SCENE_WIDTH, FIELD_HEIGHT, 0)
    rows = []
    for (const command of menuRows(seat)) rows.push(rowText(command))
  }
  if (rows.length) await drawRows(rows, seat.cursor, SCENE_WIDTH - 2, afresh)
  else if (seat.page === Page.Map) await drawMap(seat.view, LARGE_X, FIELD_TOP, LARGE)
  else if (seat.page) await drawInventory(seat.view)
  else await drawScene(seat.view)
}

async function drawGoods(view: Buffer): Promise<void> {
  await breathe()
  paint(icon(Item.Gold), DASHBOARD_X, GOLD_Y)
  print(`${readWide(view, View.Gold)}`, DASHBOARD_X + ICON_PITCH, GOLD_Y, DASHBOARD_WIDTH - ICON_PITCH)
  if (view[View.Items + Item.Flashlight]) paint(icon(Item.Flashlight), WIDTH - ICON_SIZE, GOLD_Y)
  fill(SCENE_WIDTH, KEYS_Y, WIDTH - SCENE_WIDTH, ICON_SIZE, 0)
  let x = WIDTH + 1
  for (let key = Item.FirstKey; key < Item.Flashlight; key++) {
    if (!view[View.Items + key]) continue
    x -= ICON_PITCH
    paint(icon(key), x, KEYS_Y)
  }
}

function drawCompassAndClock(view: Buffer): void {
  const seconds = readWide(view, View.SecondsLeft)
  const clock = `${Math.floor(seconds / 60)}:${seconds % 60 < 10 ? "0" : ""}${seconds % 60}`
  print(`${"NESW"[view[View.Facing]]}\t${clock}`, DASHBOARD_X + 1, FIELD_TOP, DASHBOARD_WIDTH - 1)
}

function announce(news: News): void {
  if (news >= News.Chosen) playTune(news >= News.Found ? "mqty" : "mt")
  else if (news >= News.Fight) playTune("yryr")
  else if (news >= News.Unsupported && news <= News.Nothing) playTune("a")
}

async function drawChanges(seat: Seat, everything: boolean): Promise<void> {
  const view = seat.view
  const stride = Math.abs(view[View.Room] - shown[View.Room])
  // As on coming into another wing.
  const newMap = everything || (seat.report & Report.Map) !== 0 || (stride > 1 && stride !== COLUMNS)
  const newGoods = newMap || differs(view, View.Gold, View.Room)
  const newRoom = newMap || differs(view, View.Room, View.SecondsLeft)
  const mode = view[View.Mode]
  // Only a fight shows worths and a name.
  const newScene = newRoom || differs(view, View.Heading, mode === Mode.Fighting ? View.Gold : View.Worth)
  // A key may be waiting, so a page is drawn only for what it shows. The actions are always the same.
  let newPage = newScene || (newGoods && mode === Mode.Trading)
  if (seat.page === Page.Inventory) newPage = newGoods
  else if (seat.page === Page.Map) newPage = newRoom || differs(view, View.Map, VIEW_BYTES)
  else if (seat.page) newPage = false
  if (everything || seat.report & Report.Page || newPage) await drawPage(seat, true)
  if (newScene || newGoods) await breathe()
  if (newMap) {
    fill(SCENE_WIDTH, GOLD_Y, WIDTH - SCENE_WIDTH, HEIGHT - GOLD_Y, 0)
    await drawMap(view, DASHBOARD_X, SMALL_Y, SMALL)
  } else if (stride || differs(view, View.Map, VIEW_BYTES)) updateSmallMap(view, NEARBY)
  else if (view[View.Facing] !== shown[View.Facing]) updateSmallMap(view, 1)
  if (newGoods) await drawGoods(view)
  if (view[View.FightTimer]) drawFightTimer(view[View.FightTimer])
}

/** Draws a race, from a seat alone. */
export async function drawSeat(seat: Seat, everything: boolean): Promise<void> {
  const view = seat.view
  const report = seat.report
  const sameHint = seat.hint === shownHint
  if (report & Report.Everything) everything = true
  // Mere news or a second of the clock is quickly drawn, and a key's hint has no time to lose.
  const isSlight = report === Report.News && sameHint && !everything
  const hearsSteps = !everything && view[View.Footsteps] > shown[View.Footsteps]
  const hasNews = !everything && !hearsSteps && view[View.NewsCount] !== shown[View.NewsCount]
  // The console would print both lines, and take too long over a key that only gives a hint.
  if (hasNews && sameHint && shownHint) {
    print(newsText(view), 0, LINE_HEIGHT, WIDTH)
    await breathe()
  }
  if (!isSlight) {
    if (everything || report & Report.View) await drawChanges(seat, everything)
    else if (report & (Report.Page | Report.Cursor)) await drawPage(seat, (report & Report.Page) !== 0)
  }
  if (everything || view[View.Facing] !== shown[View.Facing] || view[View.SecondsLeft] !== shown[View.SecondsLeft]) {
    if (!isSlight) await breathe()
    drawCompassAndClock(view)
  }
  shown.blitAt(0, view, 0, VIEW_BYTES)
  shownHint = seat.hint
  // The picture comes before the sound.
  if (hearsSteps || hasNews) await showNow()
  if (hearsSteps) playTune("ca")
  else if (hasNews) announce(view[View.News])
}

/** A server does not say what has changed, and there is no end screen to sound the result. */
export async function drawRemoteSeat(seat: Seat, everything: boolean): Promise<void> {
  const view = seat.view
  await breathe()
  // The name and the map change only with something before the clock.
  if (seat.report === Report.View && !view[View.FightTimer] && !differs(view, View.Heading, View.SecondsLeft)) {
    seat.report = Report.News
  }
  const ends = view[View.Mode] === Mode.Finished && shown[View.Mode] !== Mode.Finished
  await drawSeat(seat, everything)
  if (ends) playTune(view[View.Heading] === Heading.Escaped ? WON_TUNE : LOST_TUNE)
}
