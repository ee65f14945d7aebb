import type { Context } from "hono"
import { Hono } from "hono"
import { deleteCookie, setCookie } from "hono/cookie"
import type { Services } from "../services"
import { type Account, NO_PASSWORD, SESSION_SECONDS } from "../store/accounts"
import { forgetErased } from "../store/database"
import * as pages from "./account-pages"
import type { Env } from "./env"
import * as forms from "./forms"
import { hashOfInvite } from "./invite"
import { type FormPage, form, Refused, signedIn, spend } from "./posting"
import { cookieName } from "./session"

const SPENT_LINK = "That link has been used, or has expired. Whoever runs this server can make another."

const cookieOptions = (origin: string) =>
  ({ path: "/", httpOnly: true, sameSite: "Lax", secure: origin.startsWith("https:") }) as const
const nameAndAddress = (c: Context<Env>, name: string): string => `${name.toLowerCase()} ${c.var.network}`

/** Signing up, in and out, passwords, and leaving. */
export function accountRoutes(services: Services, home: FormPage, invite?: string): Hono<Env> {
  const { accounts, admin, cluster, quotas } = services
  const app = new Hono<Env>()

  async function tryPassword(c: Context<Env>, name: string, password: string) {
    const here = nameAndAddress(c, name)
    await spend(services, "signInsByAddress", c.var.network)
    await spend(services, "passwordsByNameAndAddress", here)
    await spend(services, "passwordsByName", name.toLowerCase())
    const account = await accounts.withPassword(name, password)
    if (account) await quotas.forgive("passwordsByNameAndAddress", here)
    return account
  }

  const announceSignOut = (credentials: string[]): void =>
    cluster.announce({ kind: "revoked", credentials, text: "This browser was signed out" })

  async function endSession(c: Context<Env>): Promise<void> {
    const { session, account, origin } = c.var
    deleteCookie(c, cookieName(origin), cookieOptions(origin))
    if (!session || !account) return
    await accounts.signOut(session)
    announceSignOut([session])
  }

  async function beginSession(c: Context<Env>, account: Account): Promise<void> {
    if (c.var.account) await endSession(c)
    const options = { ...cookieOptions(c.var.origin), maxAge: SESSION_SECONDS }
    setCookie(c, cookieName(c.var.origin), await accounts.signIn(account.id), options)
  }

  /** False if its password is no longer `was`. */
  async function setPassword(c: Context<Env>, owner: Account, was: string, next: string): Promise<boolean> {
    const ended = await accounts.changePassword(owner.id, was, next)
    if (!ended) return false
    announceSignOut(ended)
    await beginSession(c, owner)
    return true
  }

  async function checkInvite(c: Context<Env>, given: string): Promise<void> {
    if (!invite) return
    await spend(services, "wrongInvitesByAddress", c.var.network)
    if (hashOfInvite(given) !== invite) throw new Refused("That is not the invitation code.", 403)
    await quotas.refund("wrongInvitesByAddress", c.var.network)
  }

  const signInPage: FormPage = (_, note) => pages.signIn(note)
  const signUpPage: FormPage = (_, note) => pages.signUp(!!invite, note)
  const resetPage: FormPage = async (c, note) => {
    const token = c.req.param("token") ?? ""
    const account = await accounts.awaitingPassword(token)
    if (!account) throw new Refused(SPENT_LINK, 410)
    return pages.choosePassword(account.name, token, note)
  }

  for (const [path, page] of Object.entries({ "/sign-in": signInPage, "/sign-up": signUpPage })) {
    app.get(path, async (c) => {
      const onward = forms.ONWARD.parse(c.req.query("onward"))
      return c.var.account ? c.redirect(onward || "/") : c.html(await page(c, { typed: { onward } }))
    })
  }
  app.get("/reset/:token", async (c) => c.html(await resetPage(c, {})))
  // A refused form leaves the browser at its address.
  app.on("GET", ["/link", "/unlink", "/password", "/delete"], (c) => c.redirect("/"))

  app.post(
    "/sign-up",
    form(services, forms.SIGN_UP, signUpPage, async (c, { name, password, onward, invite }) => {
      await checkInvite(c, invite)
      let account: Account | undefined
      if (!(await accounts.named(name))) {
        await spend(services, "signUpsByAddress", c.var.network)
        account = await accounts.create(name, password)
        if (!account) await quotas.refund("signUpsByAddress", c.var.network)
      }
      if (!account) throw new Refused("That name is taken.", 409)
      await beginSession(c, account)
      return onward || "/"
    }),
  )

  app.post(
    "/sign-in",
    form(services, forms.SIGN_IN, signInPage, async (c, { name, password, onward }) => {
      const account = await tryPassword(c, name, password)
      if (!account) throw new Refused("The name or the password is wrong.", 401)
      await beginSession(c, account)
      return onward || "/"
    }),
  )

  app.post(
    "/sign-out",
    form(services, forms.NOTHING, home, async (c) => {
      await endSession(c)
      return "/"
    }),
  )

  app.post(
    "/password",
    form(services, forms.NEW_PASSWORD, home, async (c, { password, next }) => {
      const owner = await tryPassword(c, signedIn(c).name, password)
      if (owner && (await setPassword(c, owner, owner.hash, next))) return "/?done=password"
      throw new Refused("Your present password is wrong.", 401)
    }),
  )

  app.post(
    "/reset/:token",
    form(services, forms.RESET, resetPage, async (c, { next }) => {
      const owner = await accounts.awaitingPassword(c.req.param("token") ?? "")
      // Whoever has forgotten a password has usually used up the tries at it.
      if (owner) {
        await quotas.forgive("passwordsByNameAndAddress", nameAndAddress(c, owner.name))
        await quotas.forgive("passwordsByName", owner.name.toLowerCase())
      }
      if (owner && (await setPassword(c, owner, NO_PASSWORD, next))) return "/?done=password"
      throw new Refused(SPENT_LINK, 410)
    }),
  )

  app.post(
    "/delete",
    form(services, forms.DELETE, home, async (c, { password }) => {
      const account = signedIn(c)
      if (!(await tryPassword(c, account.name, password))) throw new Refused("Your password is wrong.", 401)
      await admin.delete(account)
      await forgetErased(services.database)
      cluster.announce({ kind: "changed", account: account.id })
      await endSession(c)
      return "/?done=deleted"
    }),
  )

  return app
}
