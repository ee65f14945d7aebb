import type { Context, Handler } from "hono"
import { HTTPException } from "hono/http-exception"
import type { ContentfulStatusCode } from "hono/utils/http-status"
import type { ZodType } from "zod"
import type { QuotaName } from "../limits"
import type { Services } from "../services"
import { counted } from "../words"
import type { Env } from "./env"
import type { Html, Note } from "./layout"

/** Its message is for the visitor. */
export class Refused extends HTTPException {
  constructor(message: string, status: ContentfulStatusCode = 400) {
    super(status, { message })
  }
}

export async function spend({ quotas }: Services, quota: QuotaName, key: string): Promise<void> {
  const seconds = await quotas.spend(quota, key)
  if (seconds) throw new Refused(`Too many tries. Wait ${counted(Math.ceil(seconds / 60), "minute")}.`, 429)
}

export type FormPage = (c: Context<Env>, note: Note) => Html | Promise<Html>

/** `act` returns where to go next. A form that is refused comes back on its page, with the reason and what was typed. */
export function form<Fields>(
  schema: ZodType<Fields>,
  page: FormPage,
  act: (c: Context<Env>, fields: Fields) => Promise<string>,
): Handler<Env> {
  return async (c) => {
    const typed = Object.fromEntries(new URLSearchParams(await c.req.text()))
    try {
      // Whatever its type is said to be, it is read as a form, and must have passed the check on forms' origins.
      if (!c.req.header("content-type")?.startsWith("application/x-www-form-urlencoded")) {
        throw new Refused("That was not a form.", 415)
      }
      const { data, error } = schema.safeParse(typed)
      if (error) throw new Refused(error.issues[0].message)
      return c.redirect(await act(c, data), 303)
    } catch (error) {
      if (!(error instanceof Refused)) throw error
      return c.html(await page(c, { problem: error.message, typed }), error.status)
    }
  }
}

export function signedIn({ var: { account } }: Context<Env>): NonNullable<typeof account> {
  if (!account) throw new Refused("Sign in first.", 401)
  return account
}
