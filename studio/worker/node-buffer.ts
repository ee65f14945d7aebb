import { Buffer } from "buffer/index.js"

// The builder shares some of the firmware's code, which takes `Buffer` for granted.
Object.assign(globalThis, { Buffer })
