import { html } from "hono/html"
import { CARD_ROWS, card, type GamePages, moment, placed, table } from "../page/layout"
import { counted } from "../words"
import { asTime, DIFFICULTIES, type Races } from "./races"
import { NAVIGATOR_ID } from "./referee"

const RECENT_RACES = 10
const NOBODY = "Nobody has won yet."

const time = (ms: number | null): string => (ms === null ? "-" : asTime(ms))

export const navigatorPages = (races: Races): GamePages => ({
  async card(maySeeNames) {
    const wins = maySeeNames ? await races.mostWins() : []
    const lines = wins
      .slice(0, CARD_ROWS)
      .map((row, at): [string, string] => [`${at + 1}. ${row.name}`, counted(row.wins, "win")])
    if (!lines.length) lines.push(["Find the keys, and be first", ""], ["out of the house.", ""])
    return card(NAVIGATOR_ID, "Navigator", "Live races", lines, "Race people or the computer")
  },

  async leaders() {
    const winners = (await races.mostWins()).map((row, at) => [placed(row.name, at), row.wins, row.games])
    const fastest = (await races.bestTimes()).map(
      (rows, difficulty) => html`<h3>Best times: ${DIFFICULTIES[difficulty]}</h3>
        ${table(
          ["Player", "Time"],
          rows.map((row, at) => [placed(row.name, at), time(row.best)]),
          NOBODY,
        )}`,
    )
    return html`<h2>Navigator</h2> <h3>Most wins</h3> ${table(["Player", "Wins", "Games"], winners, NOBODY)} ${fastest}`
  },

  async record(account) {
    const tallies = (await races.talliesOf(account)).map((row) => [
      DIFFICULTIES[row.difficulty],
      row.games,
      row.wins,
      time(row.best),
    ])
    const recent = (await races.latest(account, RECENT_RACES)).map((race) => [
      html`${moment(race.ended)}<br /><span class="faint">${DIFFICULTIES[race.difficulty]}, ${race.racers} players</span>`,
      race.winner ?? "no one",
      time(race.ms),
    ])
    return html`<h2>Navigator</h2> ${table(["Difficulty", "Games", "Wins", "Best time"], tallies)}
      <h3>Last races</h3> ${table(["Race", "Winner", "Time"], recent, "None yet. Only races under Online count.")}`
  },
})
