import type { Dialect, PostgresPoolClient } from "kysely"
import { PostgresDialect } from "kysely"
import type { PoolClient } from "pg"
import pg from "pg"
import type { LogError } from "../log"

/** The codes of errors after which the server hangs up. Their severity says so too, but in the server's language. */
const ENDS_CONNECTION = /^(08|25P0[34]|57P|58|XX)/

/**
 * A connection that gave no answer is in an unknown state: a `begin` may yet arrive, and swallow all later writes.
 * So it takes nothing more, and is closed instead of going back into the pool.
 */
function usedUntilSilent(client: PoolClient): PostgresPoolClient {
  let silence: Error | undefined
  const query = async (text: string, values: unknown[]): Promise<unknown> => {
    if (silence) throw silence
    return client.query(text, values).catch((error) => {
      if (!(error instanceof pg.DatabaseError) || ENDS_CONNECTION.test(error.code ?? "")) silence = error
      throw error
    })
  }
  return { query, release: () => client.release(silence) } as PostgresPoolClient
}

export function postgresDialect(connectionString: string, patienceMs: number, logError: LogError): Dialect {
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: patienceMs, query_timeout: patienceMs })
  pool.on("error", logError)
  // The query in hand fails as well, and that is where the fault is reported.
  pool.on("connect", (client) => client.on("error", () => {}))
  return new PostgresDialect({
    pool: { connect: async () => usedUntilSilent(await pool.connect()), end: () => pool.end() },
  })
}
