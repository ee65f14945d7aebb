// The build writes this: the fields of a paused round in their order, and the fingerprint of ranked rules.
export const SAVED_FIELDS = hex`b000000102030405060708090a0b0c0f111213141516202122232425262728292a2c2d`
export const FINGERPRINT = "a099a3e6794a"
