import { autocompletion, type Completion, type CompletionContext, insertCompletionText } from "@codemirror/autocomplete"
import { syntaxTree } from "@codemirror/language"
import type { Extension } from "@codemirror/state"
import { hoverTooltip } from "@codemirror/view"
import type { GameFiles } from "../../builder/files"
import { h } from "../dom"
import { hinting } from "../threads"
import type { Help, Suggestion } from "../worker/hints"
import { importing } from "./imports"

const NO_CODE = /Comment|String/

const helpBox = ({ signature, about }: Help): HTMLElement =>
  h("div", { className: "help" }, h("code", {}, signature), about && h("p", {}, about))

function completionOf({ name, kind, from: module, isNear, signature, about }: Suggestion): Completion {
  return {
    label: name,
    type: kind,
    boost: Number(isNear),
    info: signature ? () => helpBox({ signature: name + signature, about }) : undefined,
    apply(view, _, from, to) {
      view.dispatch(insertCompletionText(view.state, name, from, to))
      view.dispatch({ changes: module ? importing(view.state.doc.toString(), name, module) : undefined })
    },
  }
}

/** Completion, and help on hover, for one of a game's files. */
export function hints(path: string, files: () => GameFiles): Extension {
  async function complete(context: CompletionContext) {
    const word = context.matchBefore(/\.?[\w$]*/)
    const isCode = !NO_CODE.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)
    if (!word || !isCode || !(context.explicit || /^\.$|^\.?[a-z]/i.test(word.text))) return null
    const options = (await hinting.run("completions", files(), path, context.pos)).map(completionOf)
    return { from: word.from + Number(word.text[0] === "."), options, validFor: /^[\w$]*$/ }
  }
  return [
    autocompletion({ override: [complete] }),
    hoverTooltip(async (view, at) => {
      const word = view.state.wordAt(at)
      const help = word && (await hinting.run("helpAt", files(), path, word.from))
      return word && help ? { pos: word.from, end: word.to, above: true, create: () => ({ dom: helpBox(help) }) } : null
    }),
  ]
}
