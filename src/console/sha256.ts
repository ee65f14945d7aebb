interface Natives {
  digest(key: Buffer, algorithm: "sha256", parts: (Buffer | string)[]): Buffer
}

/** A hash, or with a key an HMAC. It is the call that `@devicescript/crypto` makes, whose checks cost 200 bytes of code. */
export function sha256(data: Buffer | string, key?: Buffer): Buffer {
  return (Buffer as unknown as Natives).digest(key, "sha256", [data])
}
