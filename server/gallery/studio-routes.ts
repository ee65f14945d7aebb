import type { Context } from "hono"
import { Hono } from "hono"
import { bodyLimit } from "hono/body-limit"
import { z } from "zod"
import { MOST_DRAFTS } from "../../builder/drafts"
import { checkFiles, MOST_PACKED_LENGTH, unpackFiles } from "../../builder/packed-files"
import type { Env } from "../page/env"
import { Refused, spend } from "../page/posting"
import type { Services } from "../services"
import { printable } from "../words"
import { OWN_PREVIEW } from "./pages"
import { publish } from "./publish"

/** Names the account that the page was opened for. No other site can make a browser send it. */
const OWNER_HEADER = "X-Studio-Owner"
const LONGEST_NAME = 60
const LONGEST_PICTURE = 8192
const ID = z.string().regex(/^\w{1,32}$/)
const REVISION = z.string().regex(/^\w{1,32}:\d{1,9}$/)
const CHANGE = z.object({
  base: REVISION.or(z.literal("")),
  keepsBefore: z.boolean(),
  draft: z.object({
    id: ID,
    // These three only describe it. No oddity in them may keep a pupil's work from being saved.
    name: z.string().transform((name) => printable(name.slice(0, LONGEST_NAME))),
    picture: z.base64().max(LONGEST_PICTURE).catch(""),
    origin: z
      .string()
      .regex(/^[\w-]{0,8}$/)
      .catch(""),
    revision: REVISION,
    changed: z.number().positive().max(8e15),
    isDeleted: z.boolean(),
    files: z.string(),
  }),
})

function ownerOf(c: Context<Env>): string {
  const { account } = c.var
  if (account && account.id === c.req.header(OWNER_HEADER)) return account.id
  throw new Refused(account ? `${account.name} has signed in since.` : "You are signed out.", 401)
}

function idIn(c: Context<Env>): string {
  const id = ID.safeParse(c.req.param("id")).data
  if (!id) throw new Refused("There is no such game.", 404)
  return id
}

/** What the studio asks of a server, in JSON. */
export function studioRoutes(services: Services): Hono<Env> {
  const { drafts, published, catalog } = services
  const app = new Hono<Env>()
  const found = <T>(value: T | undefined): T => {
    if (value === undefined) throw new Refused("There is no such game.", 404)
    return value
  }
  app.onError((error, c) => {
    if (error instanceof Refused) return c.json({ fault: error.message }, error.status)
    throw error
  })
  app.use(async (c, next) => {
    ownerOf(c)
    await next()
  })

  app.get("/drafts", async (c) => c.json(await drafts.list(ownerOf(c))))
  app.get("/drafts/:id", async (c) => c.json(found(await drafts.load(ownerOf(c), idIn(c)))))
  app.get("/drafts/:id/earlier", async (c) => c.json(await drafts.earlierTimes(ownerOf(c), idIn(c))))
  app.get("/drafts/:id/earlier/:time{\\d+}", async (c) =>
    c.json(found(await drafts.earlierFiles(ownerOf(c), idIn(c), Number(c.req.param("time"))))),
  )
  app.delete("/drafts/:id", async (c) => c.json((await drafts.erase(ownerOf(c), idIn(c))) ?? "erased"))

  const onError = (c: Context<Env>): never => {
    // The rest of the request is never read, so the browser must not send its next one behind it.
    c.header("Connection", "close")
    throw new Refused("That game is too large.", 413)
  }
  app.post("/drafts", bodyLimit({ maxSize: MOST_PACKED_LENGTH + 2 * LONGEST_PICTURE, onError }), async (c) => {
    await spend(services, "savesByAccount", ownerOf(c))
    const change = CHANGE.safeParse(await c.req.json().catch(() => undefined)).data
    if (!change) throw new Refused("That is no game.")
    try {
      checkFiles(unpackFiles(change.draft.files))
    } catch (error) {
      throw new Refused((error as Error).message)
    }
    const outcome = await drafts.save(ownerOf(c), change)
    if (outcome !== "too many") return c.json(outcome)
    throw new Refused(`An account may have ${MOST_DRAFTS} games. Delete one, and erase it from the bin.`, 409)
  })

  /** By the id of the draft. */
  async function pagesOf(account: string): Promise<object> {
    const rows = (await published.forReview(account)).map(({ id, draft, latest, approved }) => {
      const isWaiting = catalog.needsApproval && approved !== latest
      return [draft, { page: `/games/${id}${isWaiting ? `?preview=${OWN_PREVIEW}` : ""}`, isWaiting }]
    })
    return Object.fromEntries(rows)
  }
  app.get("/published", async (c) => c.json(await pagesOf(ownerOf(c))))
  app.post("/drafts/:id/publish", async (c) => {
    // It may have to wait for the builds of a whole class.
    c.env.incoming.setTimeout(0)
    return c.json(await publish(services, ownerOf(c), idIn(c)))
  })
  return app
}
