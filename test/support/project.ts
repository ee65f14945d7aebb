import { copyCheckout } from "../../tools/bench/checkout-copy"
import { scratch } from "./cli"

export const copyOfProject = () => copyCheckout(scratch())
