import { filledIn } from "../../../shell/strings"
import { headingOf, type Seat } from "./controls"
import { LOCKED } from "./house"
import { Heading, keyOf, readWide, View } from "./seat-view"
import { News } from "./state"
import { HEADINGS, ITEMS, NEWS, textAt } from "./texts"

export function nameIn(view: Buffer): string {
  return view.slice(View.Name, view.indexOf(0, View.Name)).toString()
}

function subjectOf(view: Buffer): string {
  const ahead = view[View.Ahead]
  return ahead & LOCKED ? textAt(ITEMS, keyOf(ahead)) : nameIn(view)
}

function lootOf(view: Buffer): string {
  const item = view[View.NewsItem]
  const gold = readWide(view, view[View.News] === News.Worth ? View.Worth : View.NewsGold)
  if (!item) return `${gold} gold`
  return gold ? `${gold} gold, ${textAt(ITEMS, item)}` : textAt(ITEMS, item)
}

function lineOf(table: string, row: number, view: Buffer, filler: (view: Buffer) => string): string {
  const text = textAt(table, row)
  return text.indexOf("*") < 0 ? text : filledIn(text, "*", filler(view))
}

export function headingText(seat: Seat): string {
  return lineOf(HEADINGS, headingOf(seat), seat.view, subjectOf)
}

export function newsText(view: Buffer): string {
  return lineOf(NEWS, view[View.News], view, lootOf)
}

/** What is ahead, and below it what has just happened. */
export function seatHint(seat: Seat): string {
  const view = seat.view
  const news = newsText(view)
  if (!view[View.Footsteps]) return `${headingText(seat)}\n${news}`
  // The warning takes the news' line. The news moves up, unless that would hide who is ahead.
  const heading = headingOf(seat)
  const playerAhead = heading >= Heading.Poorer && heading <= Heading.Richer
  return `${news && !playerAhead ? news : headingText(seat)}\nFootsteps next door!`
}
