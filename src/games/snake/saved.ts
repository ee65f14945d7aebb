// The build writes this from saved-layouts.json: the fields of a paused round, in their order.
export const SAVED_FIELDS = hex`bc00040806000102070e0f10191a1b0b0c131115160d1c1d1e22`
