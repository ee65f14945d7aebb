import { clock } from "../../hardware/loop"
import type { ConsoleEvent } from "../event-queue"
import { EARLY_MS, nextEvent } from "../events"
import type { ArrowGuard } from "./arrow-guard"
import { link, tendLink } from "./link"

/** The one wait of the server's menus and races, so that pings are always answered. Returns a key's event, if that ended it. */
export async function nextOnlineEvent(guard: ArrowGuard, until: number): Promise<ConsoleEvent> {
  const event = await nextEvent(Math.min(until, Math.min(link.dueAt, guard.dueAt)))
  if (event && !event.fromLink) return event
  if (!event && clock() + EARLY_MS >= guard.dueAt) guard.take()
  await tendLink()
  return undefined
}
