import { clock } from "../../hardware/loop"
import { checkPanel, panelWorks } from "../../hardware/oled"
import { Action } from "../../shell/input"
import type { ConsoleEvent } from "../events"
import { EARLY_MS, nextEvent } from "../events"
import type { ArrowGuard } from "./arrow-guard"
import { link, tendLink } from "./link"

/** The one wait of every online screen, so that pings are always answered. Returns a key's event, if that ended it. */
export async function nextOnlineEvent(guard: ArrowGuard, until: number): Promise<ConsoleEvent> {
  const event = await nextEvent(Math.min(until, Math.min(link.dueAt, guard.dueAt)))
  if (!event || event.fromLink) {
    if (!event && clock() + EARLY_MS >= guard.dueAt) guard.take()
    await tendLink()
    return undefined
  }
  // No key acts on a panel that has gone dark.
  if (event.action === Action.Press) await checkPanel()
  return panelWorks ? event : undefined
}
