// Migrations call on their game's rules, which keep their state in Buffers. The bundler makes this the global one.
export { Buffer } from "buffer/"
