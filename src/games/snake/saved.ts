// The build writes this: the fields of a paused round in their order, and the fingerprint of ranked rules.
export const SAVED_FIELDS = hex`bc00040806000102070e0f10191a1b0b0c131115160d1c1d1e22`
export const FINGERPRINT = "184c7f7bae29"
