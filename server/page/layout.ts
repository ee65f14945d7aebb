// `html` escapes whatever is put into it, so that users' text stays text.

import { html } from "hono/html"
import type { GameInfo } from "../../sim/core/build"
import { playPath } from "../games"
import type { Account } from "../store/accounts"

export type Html = ReturnType<typeof html>
type Cell = Html | string | number

export interface Note {
  problem?: string
  done?: string
  /** What a refused form held. */
  typed?: Record<string, string>
}

export function page(title: string, viewer: Account | undefined, body: Html, { problem, done }: Note = {}): Html {
  return html`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8" />
  <meta name="viewport" content="width=device-width, initial-scale=1" />
  <meta name="color-scheme" content="dark" />
  <title>${title} - snake-handheld</title>
  <link rel="icon" href="data:," />
  <link rel="stylesheet" href="/style.css" />
  <script src="/dates.js" defer></script>
</head>
<body>
  <nav>
    <a class="brand" href="/">snake-handheld</a>
    <div class="places">
      <a href="/games">Games</a>
      <a href="/play/studio.html">Studio</a>
      <a href="/leaderboard">Leaderboard</a>
      ${viewer && html`<a href="/players/${viewer.name}">Your results</a>`}
    </div>
    ${
      viewer
        ? html`<a href="/#account">${viewer.name}</a>`
        : html`<a href="/sign-in">Sign in</a> <a href="/sign-up">Sign up</a>`
    }
  </nav>
  <main>
    <h1>${title}</h1>
    ${problem && html`<p role="alert">${problem}</p>`}
    ${done && html`<p role="status">${done}</p>`}
    ${body}
  </main>
</body>
</html>`
}

/** Its `mark` tells a double click from a second try. `viewer` keeps a page that was left open from acting for another. */
export const postForm = (action: string, viewer: Account | undefined, fields: Html): Html =>
  html`<form method="post" action="${action}">
    <input type="hidden" name="mark" value="${crypto.randomUUID()}" />
    ${viewer && html`<input type="hidden" name="viewer" value="${viewer.id}" />`} ${fields}
  </form>`

export function table(headings: string[], rows: Cell[][], ifEmpty = ""): Html {
  if (!rows.length) return html`<p class="faint">${ifEmpty}</p>`
  return html`<table>
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
  </table>`
}

/** Puts each `moment` into the reader's own time. */
export const DATES_SCRIPT = `for (const time of document.querySelectorAll("time[datetime]"))
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })`

export function moment(ms: number): Html {
  const utc = new Date(ms).toISOString()
  return html`<time datetime="${utc}">${utc.slice(0, 10)} ${utc.slice(11, 16)} UTC</time>`
}

export const player = (name: string): Html => html`<a href="/players/${encodeURIComponent(name)}">${name}</a>`
export const placed = (name: string, at: number): Html => html`<span class="faint">${at + 1}.</span> ${player(name)}`

export const gameLink = ({ id, name }: Pick<GameInfo, "id" | "name">): Html => html`<a href="/games/${id}">${name}</a>`

/** Side by side, where there is room. */
export const columns = (parts: Html[]): Html =>
  html`<div class="tables">${parts.map((part) => html`<section>${part}</section>`)}</div>`

/** A game on the front page, in the look of the handheld's panel. */
export function card(
  game: Pick<GameInfo, "id" | "name" | "kind">,
  remark: string,
  lines: [string, string | number][],
  action: string,
): Html {
  return html`<section class="card" aria-label="${game.name}">
    <div class="panel">
      <h2><span>${game.name}</span> <span>${remark}</span></h2>
      <ul>${lines.map(([left, right]) => html`<li><span>${left}</span> <span>${right}</span></li>`)}</ul>
    </div>
    <a class="button" href="${playPath(game, true)}">${action}</a>
  </section>`
}

export const CARD_ROWS = 3

/** What a game adds to the site. */
export interface GamePages {
  /** It names nobody unless the visitor `maySeeNames`. */
  card(maySeeNames: boolean): Promise<Html>
  leaders(viewer?: Account): Promise<Html>
  record(account: string): Promise<Html>
}

export function problem(viewer: Account | undefined, message: string): Html {
  return page("That did not work", viewer, html`<p><a href="/">Back to the first page</a></p>`, { problem: message })
}
