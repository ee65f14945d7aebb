import type { MiddlewareHandler } from "hono"
import { secureHeaders } from "hono/secure-headers"

function headers(policy: Record<string, string[]>): MiddlewareHandler {
  return secureHeaders({
    contentSecurityPolicy: { frameAncestors: ["'none'"], baseUri: ["'none'"], formAction: ["'self'"], ...policy },
    // With "no-referrer", browsers would leave the origin out of our own forms.
    referrerPolicy: "same-origin",
    xFrameOptions: "DENY",
    // It would bind every other service of that name as well.
    strictTransportSecurity: false,
  })
}

const SELF = "'self'"
const ofForms = headers({ defaultSrc: ["'none'"], styleSrc: [SELF], scriptSrc: [SELF], imgSrc: [SELF, "data:"] })
const ofApps = headers({ scriptSrc: [SELF, "'wasm-unsafe-eval'"], workerSrc: ["blob:"], objectSrc: ["'none'"] })
/** A handheld, the flasher or the studio. */
const APP_PATH = /^\/(play\/|games\/[\w-]+\/play$|handheld\/flasher$)/

export const securityHeaders: MiddlewareHandler = (c, next) => (APP_PATH.test(c.req.path) ? ofApps : ofForms)(c, next)
