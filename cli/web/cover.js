// What the player sees when the game is not drawing: progress, an error, or the offer to play again.

const element = (id) => document.getElementById(id);
const isPlaying = () => document.body.dataset.state === "playing";

function showProgress(received, total) {
    const percent = Math.min(100, (100 * received) / total);
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    element("fill").style.transform = `translateX(${percent - 100}%)`;
    element("bar").setAttribute("aria-valuenow", Math.floor(percent));
    element("status").textContent =
        received < total ? `${megabytes(received)} of ${megabytes(total)} MB` : "Starting…";
}

function showGame() {
    document.body.dataset.state = "playing";
}

/// With no summary, the game ended well.
function showEnd(summary = "", details = "") {
    document.body.dataset.state = summary ? "failed" : "ended";
    element("summary").textContent = summary;
    element("details").textContent = details;
    element("again").textContent = summary ? "Try again" : "Play again";
    if (document.pointerLockElement) document.exitPointerLock();
    if (document.fullscreenElement) document.exitFullscreen().catch(console.warn);
    element("again").focus({ preventScroll: true });
}

/// A line over the game, until it is clicked. Empty takes it away.
function showNotice(text) {
    const notice = element("notice");
    if (notice.textContent === text) return;
    notice.textContent = text;
    notice.hidden = !text;
    notice.onclick = () => {
        notice.hidden = true;
        element("canvas").focus({ preventScroll: true });
    };
}
