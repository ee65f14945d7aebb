import { browserShelf } from "./browser-shelf"
import { ServerShelf } from "./server-shelf"
import type { Shelf } from "./shelf"

const told = (name: string): string | undefined =>
  document.querySelector<HTMLMetaElement>(`meta[name="snake-handheld-${name}"]`)?.content

const owner = told("owner")

/** A class's server sent this page. */
export const isOnServer = owner !== undefined
export const accountShelf = owner ? new ServerShelf(owner, told("owner-name") ?? "") : undefined
/** Where new games go. */
export const shelf: Shelf = accountShelf ?? browserShelf
export const SIGN_IN_PAGE = "/sign-in?onward=/studio"
