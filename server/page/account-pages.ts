import { html } from "hono/html"
import type { Account, Link } from "../store/accounts"
import { LONGEST_LABEL, NAME_LENGTH, PASSWORD_LENGTH } from "./forms"
import { type Html, moment, type Note, page, player, postForm, table } from "./layout"

/** It has no `maxlength`, with which a browser would cut a long name without a word. */
const nameField = (name = ""): Html => html`<label>Name
  <input name="name" value="${name}" required autocomplete="username" autocapitalize="none" spellcheck="false" /></label>`
/** Tells a password manager whose password it is. */
const knownName = (name: string): Html => html`<input name="name" value="${name}" autocomplete="username" hidden />`
const passwordField = (label: string): Html => html`<label>${label}
  <input name="password" type="password" required autocomplete="current-password" /></label>`
const newPasswordFields = (label: string, name: string): Html => html`<label>${label}
  <input name="${name}" type="password" required minlength="${PASSWORD_LENGTH.least}" autocomplete="new-password" />
  </label>
  <label>The same again <input name="again" type="password" required autocomplete="new-password" /></label>`
const onwardField = ({ typed }: Note): Html =>
  html`<input type="hidden" name="onward" value="${typed?.onward ?? ""}" />`
const onwardQuery = ({ typed }: Note): string => (typed?.onward ? `?onward=${encodeURIComponent(typed.onward)}` : "")

const signInForm = (
  note: Note,
): Html => html`${postForm("/sign-in", undefined, html`${nameField(note.typed?.name)} ${passwordField("Password")} ${onwardField(note)} <button>Sign in</button>`)}
  <p>New here? <a href="/sign-up${onwardQuery(note)}">Sign up</a>.</p>
  <p class="faint">Forgot your password? Whoever runs this server can give you a link for a new one.</p>`

export const signIn = (note: Note): Html => page("Sign in", undefined, signInForm(note), note)

export function signUp(needsInvite: boolean, note: Note): Html {
  const invite = html`<label>Invitation code <input name="invite" value="${note.typed?.invite ?? ""}" required
    autocomplete="off" autocapitalize="none" spellcheck="false" /></label>`
  const body = html`<p>Other players see your name: up to ${NAME_LENGTH.most} letters, digits, - or _. A password has
      at least ${PASSWORD_LENGTH.least} characters.</p>
    ${postForm(
      "/sign-up",
      undefined,
      html`${needsInvite && invite} ${nameField(note.typed?.name)} ${newPasswordFields("Password", "password")}
      ${onwardField(note)} <button>Sign up</button>`,
    )}`
  return page("Sign up", undefined, body, note)
}

export function choosePassword(name: string, token: string, note: Note): Html {
  const body = postForm(
    `/reset/${token}`,
    undefined,
    html`${knownName(name)} ${newPasswordFields("New password", "next")} <button>Set it</button>`,
  )
  return page(`A new password for ${name}`, undefined, body, note)
}

const games = (
  cards: Html[],
): Html => html`<p class="actions"><a class="button" href="/games">Play the gallery's games</a>
    <a class="button" href="/play/studio.html">Make a game</a></p>
  <div class="cards">${cards}</div>
  <p>Or <a href="/play/">just play</a> the built-in games, for practice.</p>`

export function welcome(cards: Html[], note: Note): Html {
  const body = html`<p>Play in this browser, in a terminal or on a handheld that you built. The server keeps the score.
    New here? <a href="/sign-up">Sign up</a> with just a name and a password.</p>
    ${games(cards)} <h2>Sign in</h2> ${signInForm(note)}`
  return page("Four buttons. Who is best today?", undefined, body, note)
}

export function account(viewer: Account, cards: Html[], links: Link[], made: string, note: Note): Html {
  const { typed = {} } = note
  const unlink = ({ id, label }: Link): Html =>
    postForm(
      "/unlink",
      viewer,
      html`<button class="quiet" name="link" value="${id}" aria-label="Unlink ${label}">Unlink</button>`,
    )
  const handhelds = links.map((link) => [link.label, moment(link.made), unlink(link)])
  const linking = html`<h2>Link a handheld</h2>
    <p>Choose Online on a board or in a terminal, and it shows a code. Enter only a code that you see on a handheld of
      your own: whoever holds it will play as you.</p>
    ${postForm(
      "/link",
      viewer,
      html`<label>Code <input name="code" value="${typed.code ?? ""}" required autocomplete="off" autocapitalize="characters"
        spellcheck="false" /></label>
      <label>A name for it, of up to ${LONGEST_LABEL} letters (optional)
        <input name="label" value="${typed.label ?? ""}" autocomplete="off" /></label>
      <button>Link</button>`,
    )}
    <h2>Your handhelds</h2>
    ${table(["Name", "Linked", ""], handhelds, "None yet. This browser needs no link.")}`
  const body = html`${!note.problem && games(cards)} ${linking}
    <h2 id="account">Your account</h2>
    <p>Your bests and your last races are on your profile: ${player(viewer.name)}.</p>
    <details ${"next" in typed && "open"}>
      <summary>Change your password</summary>
      ${postForm(
        "/password",
        viewer,
        html`${knownName(viewer.name)} ${passwordField("Present password")} ${newPasswordFields("New password", "next")}
        <button>Change</button>`,
      )}
    </details>
    <details ${"sure" in typed && "open"}>
      <summary>Delete your account</summary>
      ${postForm(
        "/delete",
        viewer,
        html`<p>Your name, your results and your handhelds' links go for good.</p>
        ${made && html`<p>So do your ${made}, with their tables.</p>`}
        ${knownName(viewer.name)} ${passwordField("Your password")} <button name="sure" class="grave">Delete for good</button>`,
      )}
    </details>
    ${postForm("/sign-out", viewer, html`<button class="quiet">Sign out</button>`)}`
  return page(`Hello, ${viewer.name}`, viewer, body, note)
}
