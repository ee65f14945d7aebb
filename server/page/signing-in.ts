import type { Context, MiddlewareHandler } from "hono"
import type { Env } from "./env"

/** Afterwards the visitor comes back to the page that they asked for. */
export function toSignIn(c: Context<Env>): Response {
  const { pathname, search } = new URL(c.req.url)
  return c.redirect(`/sign-in?onward=${encodeURIComponent(pathname + search)}`)
}

/** A closed class shows its names and games only to those who have signed in. */
export const membersOnly: MiddlewareHandler<Env> = async (c, next) => (c.var.maySeeNames ? next() : toSignIn(c))
