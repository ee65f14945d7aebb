import type { Context, Handler } from "hono"
import { HTTPException } from "hono/http-exception"
import type { ContentfulStatusCode } from "hono/utils/http-status"
import type { ZodType } from "zod"
import type { QuotaName } from "../limits"
import type { Services } from "../services"
import { counted } from "../words"
import type { Env } from "./env"
import type { Html, Note } from "./layout"
import type { Answer } from "./repeats"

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
  { repeats }: Services,
  schema: ZodType<Fields>,
  page: FormPage,
  act: (c: Context<Env>, fields: Fields) => Promise<string>,
): Handler<Env> {
  async function carryOut(c: Context<Env>, typed: Record<string, string>): Promise<Answer> {
    const { data, error } = schema.safeParse(typed)
    if (error) throw new Refused(error.issues[0].message)
    if (typed.viewer && c.var.account && typed.viewer !== c.var.account.id)
      throw new Refused("That page was somebody else's, so nothing was changed.", 409)
    return { location: await act(c, data), cookies: c.res.headers.getSetCookie() }
  }

  return async (c) => {
    const body = await c.req.text()
    const typed = Object.fromEntries(new URLSearchParams(body))
    try {
      // Whatever its type is said to be, it is read as a form, and must have passed the check on forms' origins.
      if (!c.req.header("content-type")?.startsWith("application/x-www-form-urlencoded")) {
        throw new Refused("That was not a form.", 415)
      }
      const work = (): Promise<Answer> => carryOut(c, typed)
      const { location, cookies } = await (typed.mark ? repeats.once(`${c.req.path}?${body}`, work) : work())
      c.header("Set-Cookie", undefined)
      for (const cookie of cookies) c.header("Set-Cookie", cookie, { append: true })
      return c.redirect(location, 303)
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
