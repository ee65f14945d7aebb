import type { HttpBindings } from "@hono/node-server"
import type { Account } from "../store/accounts"

/** What every route knows of its request. */
export interface Env {
  Bindings: HttpBindings
  Variables: { origin: string; network: string; session?: string; account?: Account; maySeeNames: boolean }
}
