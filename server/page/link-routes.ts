import type { Context } from "hono"
import { Hono } from "hono"
import { isWellFormed, plainCode } from "../cluster/codes"
import type { Services } from "../services"
import { counted } from "../words"
import type { Env } from "./env"
import * as forms from "./forms"
import { type FormPage, form, Refused, signedIn, spend } from "./posting"

/** Linking and unlinking handhelds. */
export function linkRoutes(services: Services, home: FormPage): Hono<Env> {
  const { accounts, cluster, codes, quotas, limits } = services

  async function link(c: Context<Env>, account: string, code: string, label: string): Promise<void> {
    await spend(services, "codesTriedByAccount", account)
    if (!isWellFormed(code)) throw new Refused("No handheld shows that code. Look for a slip in it.", 404)
    await spend(services, "codesTriedByAddress", c.var.network)
    const handheld = await codes.find(code)
    if (handheld && (await accounts.linksOf(account)).length >= limits.linksPerAccount) {
      throw new Refused(`An account has at most ${counted(limits.linksPerAccount, "handheld")}. Unlink one first.`, 409)
    }
    const link = handheld && (await accounts.link(account, label, code))
    if (!link) throw new Refused("No handheld shows that code. It may have expired, or been used.", 404)
    cluster.tell(handheld, { kind: "linked", link })
    await quotas.refund("codesTriedByAddress", c.var.network)
  }

  return new Hono<Env>()
    .post(
      "/link",
      form(services, forms.LINK, home, async (c, { code, label }) => {
        await link(c, signedIn(c).id, plainCode(code), label || "Handheld")
        return "/?done=linked"
      }),
    )
    .post(
      "/unlink",
      form(services, forms.UNLINK, home, async (c, { link }) => {
        if (!(await accounts.unlink(signedIn(c).id, link))) throw new Refused("That is not one of your handhelds.", 404)
        cluster.announce({ kind: "revoked", credentials: [link], text: "This handheld was unlinked" })
        return "/?done=unlinked"
      }),
    )
}
