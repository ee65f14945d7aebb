import type { IncomingMessage } from "node:http"
import { parse as parseCookies } from "hono/utils/cookie"
import { sessionId } from "../store/accounts"

export const SOCKET_PATH = "/socket"

/** With the prefix, browsers let no other host of the domain set it. That needs TLS. */
export const cookieName = (origin: string): string => `${origin.startsWith("https:") ? "__Host-" : ""}snake-handheld`

/** The id of the session that a request claims. */
export function sessionIn(request: IncomingMessage, origin: string): string | undefined {
  const name = cookieName(origin)
  const token = parseCookies(request.headers.cookie ?? "", name)[name]
  return token ? sessionId(token) : undefined
}
