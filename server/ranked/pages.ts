import type { RankedGame } from "../games"
import { html } from "../libraries"
import { CARD_ROWS, card, type GamePages, type Html, placed, table } from "../page/layout"
import { ordinal } from "../words"
import { ALL_TIME, type Boards, today } from "./boards"
import { optionsFor } from "./options"

const LEADERS = 10
const DAY_ROWS = 100
const DAYS_LINKED = 7

const dayLink = ({ id }: RankedGame, day: string, label = day): Html =>
  html`<a href="/tables/${id}/${day}">${label}</a>`

function listed(game: RankedGame, top: { name: string; score: number }[], skipped = 0): Html {
  const rows = top.map((row, at) => [placed(row.name, skipped + at), row.score])
  return table(["Player", game.scoreName], rows, "Nobody has scored.")
}

async function scores(boards: Boards, game: RankedGame, day: string, count: number): Promise<Html> {
  return listed(game, await boards.top(game, day, count))
}

async function earlierDays(boards: Boards, game: RankedGame, day: string): Promise<Html | false> {
  const days = await boards.daysBefore(game, day, DAYS_LINKED)
  return (
    days.length > 0 && html`<p class="links">Earlier days: ${days.map((each) => html`${dayLink(game, each)} `)}</p>`
  )
}

/** One page of a table, from the place after `skip`. */
export async function tableOf(boards: Boards, game: RankedGame, day: string, skip: number): Promise<Html> {
  const top = await boards.top(game, day, DAY_ROWS + 1, skip)
  const next = top.length > DAY_ROWS && html`<p><a href="?after=${skip + DAY_ROWS}">The next places</a></p>`
  return html`<p class="faint">${optionsFor(game, day).words}</p> ${listed(game, top.slice(0, DAY_ROWS), skip)} ${next}
    ${day !== ALL_TIME && (await earlierDays(boards, game, day))}`
}

export const rankedPages = (boards: Boards, game: RankedGame): GamePages => ({
  async card(maySeeNames) {
    const top = maySeeNames ? await boards.top(game, today(), CARD_ROWS) : []
    const lines = top.map(({ name, score }, at): [string, number | string] => [`${at + 1}. ${name}`, score])
    if (!lines.length) lines.push(["One round, the same for all.", ""], ["Your best try counts.", ""])
    return card(game.id, game.name, optionsFor(game, today()).words || "Today", lines, "Play today's round")
  },

  leaders: async () => html`<h2>${game.name}</h2>
    <h3>${dayLink(game, today(), "Today")}</h3> ${await scores(boards, game, today(), LEADERS)}
    ${await earlierDays(boards, game, today())}
    <h3>${dayLink(game, ALL_TIME, "All time, in free rounds")}</h3> ${await scores(boards, game, ALL_TIME, LEADERS)}`,

  async record(account) {
    const bestDay = await boards.bestDayOf(account, game)
    const tables = [
      ["Today", today()],
      ["Free rounds", ALL_TIME],
      ...(bestDay ? [[`Best day: ${bestDay}`, bestDay]] : []),
    ]
    const rows = []
    for (const [label, day] of tables) {
      const own = await boards.standingOf(account, game, day)
      if (own) rows.push([dayLink(game, day, label), own.best, `${ordinal(own.place)} of ${own.of}`])
    }
    return html`<h2>${game.name}</h2> ${table(["Table", "Best", "Place"], rows, "None yet. Only rounds under Online count.")}`
  },
})
