import { isSource } from "../../builder/files"
import { packFiles, unpackFiles } from "../../builder/packed-files"
import type { Problem } from "../../builder/problems"
import { randomId } from "../../builder/project"
import { Refused, spend } from "../page/posting"
import type { Services } from "../services"

/** Accounts that have a build under way here. With one each, nobody can make the others wait for long. */
const building = new WeakMap<Services, Set<string>>()

async function buildAndStore(services: Services, account: string, draftId: string): Promise<Problem[]> {
  const { drafts, published, catalog, workshop, limits } = services
  const draft = await drafts.load(account, draftId)
  if (!draft) throw new Refused("That game has not been saved yet.", 404)
  const others = (await published.forReview(account)).filter((game) => game.draft !== draftId)
  if (others.length >= limits.publishedPerAccount)
    throw new Refused(`You may have ${limits.publishedPerAccount} games in the gallery. Withdraw one first.`, 409)
  await spend(services, "publishingByAccount", account)
  const source = packFiles(
    Object.fromEntries(Object.entries(unpackFiles(draft.files)).filter(([path]) => isSource(path))),
  )
  const id = await published.idFor(account, draftId, randomId())
  const { made, problems } = await workshop.build(source, { id, isRanked: true })
  if (!made) return problems
  const version = { ...(await catalog.rowOf(made)), game: id, source }
  if (await published.add(version, draft.origin === id ? "" : draft.origin, catalog.needsApproval)) return []
  throw new Refused("That game has just been removed from the gallery.", 409)
}

/** Builds a draft as it was last saved, and puts it into the gallery. If it has problems, nothing changes. */
export async function publish(services: Services, account: string, draftId: string): Promise<Problem[]> {
  const busy = building.get(services) ?? new Set()
  if (busy.has(account)) throw new Refused("Your last game is still being built. Try again in a moment.", 429)
  building.set(services, busy.add(account))
  return buildAndStore(services, account, draftId).finally(() => busy.delete(account))
}
