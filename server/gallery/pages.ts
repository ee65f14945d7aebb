import { toBase64 } from "@exodus/bytes/base64.js"
import { html } from "hono/html"
import { type GameFiles, textOf } from "../../builder/files"
import { isBuiltIn, playPath } from "../games"
import { gameLink, type Html, moment, page, player, postForm } from "../page/layout"
import { ALL_TIME, type Leaderboards, today } from "../ranked/leaderboards"
import type { Account } from "../store/accounts"
import type { Listed } from "./catalog"

export const GAMES_ON_PAGE = 24
/** An author's key to a version that waits for approval. It works only for that account, so it cannot be passed on. */
export const OWN_PREVIEW = "mine"

export interface Search {
  words: string
  skip: number
  /** For a handheld. They stay ticked from page to page. */
  ticked: string[]
}

const picture = ({ info }: Listed, query = ""): Html =>
  html`<img class="screen" src="/games/${info.id}/picture.png${query}" alt="${info.name} in play" width="128" height="64" />`

const maker = (game: Listed): Html =>
  game.published
    ? html`by ${player(game.published.author)}`
    : html`${isBuiltIn(game) ? "Built in" : "From this server"}`

async function bests(leaderboards: Leaderboards, { ranked }: Listed): Promise<Html[]> {
  const lines: Html[] = []
  for (const [label, day] of Object.entries({ "Best today": today(), "Best free round": ALL_TIME })) {
    const [best] = ranked ? await leaderboards.top(ranked, day, 1) : []
    if (best) lines.push(html`<div>${label}: ${best.score}, ${player(best.name)}</div>`)
  }
  return lines
}

export async function tile(leaderboards: Leaderboards, game: Listed, { ticked }: Search): Promise<Html> {
  const { id, name } = game.info
  return html`<section class="tile" aria-label="${name}">
    <a href="${playPath(game.info)}" aria-label="Play ${name}">${picture(game)}</a>
    <h2>${gameLink(game.info)}</h2>
    <div class="faint">${maker(game)}</div>
    ${await bests(leaderboards, game)}
    <label><input type="checkbox" name="game" value="${id}" ${ticked.includes(id) && "checked"} /> For my handheld</label>
  </section>`
}

export function gallery(viewer: Account | undefined, games: Listed[], tiles: Html[], search: Search, hasMore: boolean) {
  const { words, skip, ticked } = search
  const elsewhere = ticked.filter((id) => !games.some(({ info }) => info.id === id))
  const turn = (to: number, label: string): Html =>
    html`<button class="quiet" name="after" value="${to}">${label}</button>`
  const body = html`<form action="/games">
    <div class="actions">
      <label>A title or an author <input type="search" name="words" value="${words}" /></label>
      <button class="quiet">Search</button> <a class="button" href="/play/studio.html">Make a game</a>
    </div>
    ${elsewhere.map((id) => html`<input type="hidden" name="game" value="${id}" />`)}
    ${tiles.length ? html`<div class="tiles">${tiles}</div>` : html`<p>${skip ? "There are no more games." : "No game matches."}</p>`}
    <div class="actions floating">
      <button formaction="/handheld">Put the ticked games on a handheld</button>
      ${skip > 0 && turn(Math.max(0, skip - GAMES_ON_PAGE), "Newer games")}
      ${hasMore && turn(skip + GAMES_ON_PAGE, "Older games")}
    </div>
  </form>`
  return page("Games", viewer, body)
}

export interface Details {
  /** The key of a version that is shown before its approval. */
  preview?: string
  origin?: Listed
  tables: Html[]
}

export const previewQuery = (preview?: string): string => (preview ? `?preview=${preview}` : "")

export function about(viewer: Account | undefined, game: Listed, { preview, origin, tables }: Details): Html {
  const { info, published } = game
  const query = previewQuery(preview)
  const link = (href: string, label: string, look = "quiet"): Html =>
    html`<a class="button ${look}" href="${href}">${label}</a>`
  const source = origin ? html`${gameLink(origin.info)}, ${maker(origin)}` : "a game that has left the gallery"
  const withdrawal = html`<h2>Your game</h2>
    ${postForm(`/games/${info.id}/withdraw`, viewer, html`<p>It stays in your studio, and you can publish it again.</p> <button class="grave">Withdraw it from the gallery</button>`)}`
  const body = html`${preview && html`<p role="status">This is a preview of version ${published?.number}. Others see it once it is approved.</p>`}
    ${picture(game, query)}
    <p>${maker(game)}${published && html`, version ${published.number}, ${moment(published.changed)}`}</p>
    ${published?.origin && html`<p>A remix of ${source}.</p>`}
    <p class="actions">
      ${link(playPath(info, false, preview), "Play", "")}
      ${info.playsOnline && !preview && link(playPath(info, true), game.ranked ? "Play today's round" : "Race", "")}
      ${link(`/games/${info.id}/source${query}`, "Read its source")}
      ${!preview && !isBuiltIn(game) && link(`/play/studio.html#remix=${info.id}`, "Remix it")}
      ${!preview && link(`/handheld?game=${info.id}`, "Put it on a handheld")}
    </p>
    ${tables} ${viewer && viewer.id === published?.account && withdrawal}`
  return page(info.name, viewer, body)
}

export function source(viewer: Account | undefined, { info }: Listed, files: GameFiles, preview?: string): Html {
  const isMain = (path: string): number => Number(path === "index.ts")
  const parts = Object.entries(files)
    .sort(([one], [other]) => isMain(other) - isMain(one))
    .map(([path, bytes]) => {
      const art = html`<img class="art" alt="" src="data:image/png;base64,${toBase64(bytes)}" />`
      return html`<h2>${path}</h2> ${/\.png$/i.test(path) ? art : html`<pre>${textOf(bytes)}</pre>`}`
    })
  const back = html`<p><a href="/games/${info.id}${previewQuery(preview)}">Back to the game</a></p>`
  return page(`The source of ${info.name}`, viewer, html`${back} ${parts}`)
}
