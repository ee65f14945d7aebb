// The bundler finds this in dist/.
declare module "built/runtime.wasm" {
  const bytes: Uint8Array<ArrayBuffer>
  export default bytes
}
