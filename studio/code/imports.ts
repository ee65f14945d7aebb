/** The change to a file's text that imports a name. */
export function importing(text: string, name: string, from: string): { from: number; insert: string } | undefined {
  const imports = [...text.matchAll(/^import\s*{([^}]*?)(,?\s*)}\s*from\s*["'](.*?)["'].*\n?/gm)]
  const own = imports.find(([, , , module]) => module === from)
  if (own?.[1].split(/\W+/).includes(name)) return undefined
  if (own)
    return { from: own.index + own[0].indexOf("{") + 1 + own[1].length, insert: own[1].trim() ? `, ${name}` : name }
  const last = imports.at(-1)
  return { from: last ? last.index + last[0].length : 0, insert: `import { ${name} } from "${from}"\n` }
}
