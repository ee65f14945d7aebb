// Put into the page by the development server. It needs no build, so it can show why one failed.
// The server names the build that it had when it sent the page. Another may be ready before the socket is.
const shownBuild = document.currentScript.dataset.build
function watchBuilds() {
  const socket = new WebSocket(`ws://${location.host}/builds`)
  socket.onmessage = ({ data }) => {
    const { build, errors, warnings } = JSON.parse(data)
    Object.assign(document.getElementById("errors"), { textContent: errors, hidden: !errors })
    Object.assign(document.getElementById("warnings"), { textContent: warnings, hidden: !warnings })
    if (build === shownBuild) return
    dispatchEvent(new Event("rebuilt"))
    location.reload()
  }
  socket.onclose = () => setTimeout(watchBuilds, 1000)
}
watchBuilds()
// In an editor's tab the page lies in a frame, which would not get the keys before a click.
focus()
