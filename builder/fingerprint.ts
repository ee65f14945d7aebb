import { toHex } from "@exodus/bytes/hex.js"
import { sha256 } from "@noble/hashes/sha2"
import type TS from "typescript-firmware"
import type { Code } from "./code"
import { bytesOf } from "./files"

/** Leaderboards are stored under these, so the way in which they are made must never change. */
export const hashOf = (value: unknown): string => toHex(sha256(bytesOf(JSON.stringify(value))).subarray(0, 6))

/** What a file does: its structure, names and values, without comments, layout or types. */
function meaningOf({ ts }: Code, file: TS.SourceFile, withPixels: boolean): unknown {
  const isExtended = ({ parent }: TS.Node): boolean =>
    (parent as TS.HeritageClause).token === ts.SyntaxKind.ExtendsKeyword
  const describe = (node: TS.Node): unknown[] => {
    // TypeScript counts these two as types, though they run.
    const runs = node.kind === ts.SyntaxKind.NullKeyword || (ts.isExpressionWithTypeArguments(node) && isExtended(node))
    if ((ts.isTypeNode(node) && !runs) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node)) return []
    if (!withPixels && ts.isTaggedTemplateExpression(node) && ts.isNewExpression(node.parent)) {
      // A map's letters follow its pixels, and those do count.
      if (node.parent.arguments?.find(ts.isTaggedTemplateExpression) === node) return []
    }
    if (ts.isParenthesizedExpression(node) || ts.isAsExpression(node)) return describe(node.expression)
    const { text, operator, flags } = node as Partial<TS.Identifier & TS.PrefixUnaryExpression>
    const parts: unknown[] = [
      node.kind,
      node === file ? "" : (text ?? operator ?? (ts.isVariableDeclarationList(node) ? (flags ?? 0) & 3 : "")),
    ]
    node.forEachChild((child) => void parts.push(...describe(child)))
    return [parts]
  }
  return describe(file)
}

const isMade = (code: Code, file: TS.SourceFile, name: string): boolean =>
  code.nameOf(file) === name && file.text.startsWith("// The build writes this")

/** Of the file that holds the rules, and of the game's files that it imports. A kit game's pixels do not count. */
export function fingerprintOfCode(code: Code, manifest: TS.Node, isKit: boolean): string {
  const rules = isKit ? manifest : code.valueOf(code.fieldOf(manifest, "rules") ?? manifest)
  const files = code
    .withImports(isKit ? code.entry : rules.getSourceFile())
    .filter((file) => !isMade(code, file, "saved.ts"))
  const isArt = (file: TS.SourceFile): boolean => isMade(code, file, "pictures.ts") || isMade(code, file, "maps.ts")
  return hashOf(files.map((file) => meaningOf(code, file, !(isKit && isArt(file)))))
}
