import { html } from "hono/html"
import type { RankedGame } from "../games"
import { CARD_ROWS, card, type GamePages, type Html, placed, table } from "../page/layout"
import { ordinal } from "../words"
import { ALL_TIME, type Leaderboards, today } from "./leaderboards"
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

async function scores(leaderboards: Leaderboards, game: RankedGame, day: string, count: number): Promise<Html> {
  return listed(game, await leaderboards.top(game, day, count))
}

async function earlierDays(leaderboards: Leaderboards, game: RankedGame, day: string): Promise<Html | false> {
  const days = await leaderboards.daysBefore(game, day, DAYS_LINKED)
  return (
    days.length > 0 && html`<p class="links">Earlier days: ${days.map((each) => html`${dayLink(game, each)} `)}</p>`
  )
}

/** One page of a table, from the place after `skip`. */
export async function tableOf(leaderboards: Leaderboards, game: RankedGame, day: string, skip: number): Promise<Html> {
  const top = await leaderboards.top(game, day, DAY_ROWS + 1, skip)
  const next = top.length > DAY_ROWS && html`<p><a href="?after=${skip + DAY_ROWS}">The next places</a></p>`
  return html`<p class="faint">${optionsFor(game, day).words}</p> ${listed(game, top.slice(0, DAY_ROWS), skip)} ${next}
    ${day !== ALL_TIME && (await earlierDays(leaderboards, game, day))}`
}

export const rankedPages = (leaderboards: Leaderboards, game: RankedGame): GamePages => ({
  async card(maySeeNames) {
    const top = maySeeNames ? await leaderboards.top(game, today(), CARD_ROWS) : []
    const lines = top.map(({ name, score }, at): [string, number | string] => [`${at + 1}. ${name}`, score])
    if (!lines.length) lines.push(["One round, the same for all.", ""], ["Your best try counts.", ""])
    return card(game.id, game.name, optionsFor(game, today()).words || "Today", lines, "Play today's round")
  },

  leaders: async () => html`<h2>${game.name}</h2>
    <h3>${dayLink(game, today(), "Today")}</h3> ${await scores(leaderboards, game, today(), LEADERS)}
    ${await earlierDays(leaderboards, game, today())}
    <h3>${dayLink(game, ALL_TIME, "All time, in free rounds")}</h3> ${await scores(leaderboards, game, ALL_TIME, LEADERS)}`,

  async record(account) {
    const bestDay = await leaderboards.bestDayOf(account, game)
    const tables = [
      ["Today", today()],
      ["Free rounds", ALL_TIME],
      ...(bestDay ? [[`Best day: ${bestDay}`, bestDay]] : []),
    ]
    const rows = []
    for (const [label, day] of tables) {
      const own = await leaderboards.standingOf(account, game, day)
      if (own) rows.push([dayLink(game, day, label), own.best, `${ordinal(own.place)} of ${own.of}`])
    }
    return html`<h2>${game.name}</h2> ${table(["Table", "Best", "Place"], rows, "None yet. Only rounds under Online count.")}`
  },
})
