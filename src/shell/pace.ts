// What `draw` has drawn is sent when it returns, or sooner with `showNow`.
export { flush as showNow } from "../hardware/frame"
export { breathe } from "../hardware/loop"
