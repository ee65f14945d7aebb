// Put into the page by the development server. It needs no build, so it can show why one failed.
let shownBuild
new EventSource("builds").onmessage = ({ data }) => {
  const { build, errors } = JSON.parse(data)
  shownBuild ??= build
  if (build !== shownBuild) location.reload()
  const problem = document.getElementById("problem")
  if (errors) Object.assign(problem, { textContent: errors, hidden: false })
}
