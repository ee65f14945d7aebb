import { Key } from "../../../hardware/keys"
import { NO_COMMAND, type OnlineSeat } from "../../../shell/online"
import { View } from "./seat-view"
import { Command, Item, Mode } from "./state"

/** What fills the field, besides a trade or a fight. Each has the number of its Heading. */
export enum Page {
  Room = 0,
  Actions = 25,
  Inventory = 26,
  Map = 27,
}

export enum Report {
  /** The page was turned. */
  Page = 1,
  Cursor = 2,
  /** The view's news or clock may have changed. */
  News = 4,
  /** Any of the view's bytes may have. */
  View = 8,
  /** The race has begun, and replaces whatever filled the field. */
  Everything = 16,
  /** Several steps have been taken at once, so any room of the map may have changed. */
  Map = 32,
}

/** All that the screen and the keys need, whether the world is on this handheld or on a server. */
export interface Seat extends OnlineSeat {
  page: Page
  cursor: number
}

/** The commands in the open menu: the actions, or the deals that there are goods for. */
export function menuRows(seat: Seat): Command[] {
  const view = seat.view
  const rows: Command[] = []
  if (seat.page === Page.Actions) for (let row = Command.StepBack; row <= Command.Map; row++) rows.push(row)
  else if (view[View.Mode] === Mode.Trading) {
    // First, so that the rhythm of "search, turn" strikes no deal.
    rows.push(Command.Leave)
    for (let item = Item.FirstKey; item <= Item.Flashlight; item++) {
      if (view[View.Stock] & (1 << item)) rows.push(Command.Buy | item)
    }
    for (let item = Item.FirstKey; item <= Item.Flashlight; item++) {
      if (view[View.Items + item]) rows.push(Command.Sell | item)
    }
  }
  return rows
}

function turnPage(seat: Seat, page: Page): void {
  seat.page = page
  seat.cursor = 0
  seat.report |= Report.Page
}

function pressInMenu(seat: Seat, key: Key): number {
  const rows = menuRows(seat)
  if (key === Key.Up || key === Key.Down) {
    const step = key === Key.Up ? rows.length - 1 : 1
    seat.cursor = (seat.cursor + step) % rows.length
    seat.report |= Report.Cursor
    return NO_COMMAND
  }
  let command = seat.page ? Command.Look : Command.Leave
  if (key === Key.Right || key === Key.A) command = rows[seat.cursor] ?? command
  if (command === Command.Map) turnPage(seat, Page.Map)
  else if (command === Command.Inventory) turnPage(seat, Page.Inventory)
  else if (seat.page) turnPage(seat, Page.Room)
  return command
}

/** Works the menus, and returns the command that a pressed key gives, or NO_COMMAND. */
export function commandFor(seat: Seat, key: Key): number {
  const mode = seat.view[View.Mode]
  if (key === Key.Other) return Command.Unknown
  if (seat.page === Page.Actions || mode === Mode.Trading) return pressInMenu(seat, key)
  if (seat.page) {
    turnPage(seat, Page.Room)
    return Command.Look
  }
  if (mode === Mode.Fighting) {
    if (key === Key.Left) return Command.Rock
    if (key === Key.Up) return Command.Paper
    if (key === Key.Right) return Command.Scissors
  }
  if (key === Key.Left) return Command.TurnLeft
  if (key === Key.Right) return Command.TurnRight
  if (key === Key.Up || key === Key.A) return Command.Act
  if (key === Key.B) return Command.StepBack
  if (mode === Mode.Navigating) turnPage(seat, Page.Actions)
  return Command.Look
}

export function headingOf(seat: Seat): number {
  return seat.page || seat.view[View.Heading]
}

/** Call it after each key, and whenever the view has changed. */
export function followView(seat: Seat): void {
  const view = seat.view
  const mode = view[View.Mode]
  if (seat.page) {
    // Any open page gives way to a fight.
    if (mode !== Mode.Navigating) turnPage(seat, Page.Room)
  } else if (mode !== Mode.Trading) seat.cursor = 0
  // A number that is never 0, made of all that the first line's text depends on. Mere news is left to `drawSeat`,
  // unless footsteps have taken its line.
  const subject = view[View.NameTag] || view[View.Ahead]
  const news = view[View.Footsteps] ? 1 + view[View.NewsCount] : 0
  seat.hint = 1 + (headingOf(seat) * 256 + subject) * 512 + news
}
