import { html } from "hono/html"
import { type Html, placed, table } from "./layout"

/** On a page with several tables, and on a table's own. */
export const LEADERS = 10
export const PAGE_ROWS = 100

export interface Row {
  name: string
  cells: (string | number)[]
}

export interface Ranking {
  /** The address of its own page. */
  path: string
  headings: string[]
  ifEmpty: string
  rows(count: number, skip: number): Promise<Row[]>
  /** The viewer's row. Places count from 1. */
  own?: Row & { place: number }
}

/** The places after `skip`, with the viewer's own row even if it is not among them, and a link to the next. */
export async function ranking({ path, headings, ifEmpty, rows, own }: Ranking, count: number, skip = 0): Promise<Html> {
  const found = await rows(count + 1, skip)
  const toFirst = skip > 0 && html`<a href="${path}">The first places</a>`
  if (skip && !found.length) return html`<p>The table ends before place ${skip + 1}. ${toFirst}</p>`
  const shown = found.slice(0, count).map((row, at) => ({ ...row, place: skip + at + 1 }))
  if (own && !shown.some(({ name }) => name === own.name)) shown.splice(own.place <= skip ? 0 : count, 0, own)
  const cells = shown.map(({ name, place, cells }) => [
    html`${placed(name, place - 1)}${name === own?.name && html` <b class="you">you</b>`}`,
    ...cells,
  ])
  const next =
    count === LEADERS
      ? html`<a href="${path}">More places</a>`
      : html`<a href="${path}?after=${skip + count}">The next places</a>`
  return html`${table(["Player", ...headings], cells, ifEmpty)}
    ${(toFirst || found.length > count) && html`<p class="links">${toFirst} ${found.length > count && next}</p>`}`
}
