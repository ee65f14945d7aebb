// A bundle moves every static import of a package to its top, where each other command would wait for it too.
// These are loaded only when the server is.
export const { getRequestListener } = await import("@hono/node-server")
export const { serveStatic } = await import("@hono/node-server/serve-static")
export const argon2 = await import("@node-rs/argon2")
export const { Hono } = await import("hono")
export const { bodyLimit } = await import("hono/body-limit")
export const { deleteCookie, setCookie } = await import("hono/cookie")
export const { csrf } = await import("hono/csrf")
export const { html } = await import("hono/html")
export const { HTTPException } = await import("hono/http-exception")
export const { secureHeaders } = await import("hono/secure-headers")
export const { parse: parseCookies } = await import("hono/utils/cookie")
export const { Kysely, Migrator, PostgresDialect, SqliteAdapter, SqliteDialect, SqliteDriver, sql } = await import(
  "kysely"
)
export const { default: proxyAddress } = await import("proxy-addr")
export const { RateLimiterMemory, RateLimiterRedis } = await import("rate-limiter-flexible")
export const { WebSocketServer } = await import("ws")
export const { z } = await import("zod")
export const { dictionary } = await import("@zxcvbn-ts/language-common")
