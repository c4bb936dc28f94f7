// Gives the game the keyboard, and keeps the browser from acting on input that is meant for the game.

const SCROLLING_KEYS = /^(Arrow.*|PageUp|PageDown|Home|End)$/;

function takeFocus() {
    window.focus();
    // The engine's hidden text element keeps it, or a phone's keyboard would close and open at every touch.
    if (document.activeElement?.localName !== "textarea") element("canvas").focus({ preventScroll: true });
}

function claimInput() {
    const canvas = element("canvas");
    // SDL cancels the press, which would otherwise be what gives an iframe the focus.
    canvas.addEventListener("pointerdown", takeFocus);
    for (const type of ["contextmenu", "wheel", "selectstart", "dragstart", "gesturestart"])
        canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });

    // These would scroll the page around an iframe. Space waits for its keypress, which text input needs.
    addEventListener("keydown", (event) => {
        if (isPlaying() && SCROLLING_KEYS.test(event.key)) event.preventDefault();
    });
    addEventListener("keypress", (event) => {
        if (isPlaying() && event.key === " ") event.preventDefault();
    });

    // A game that crashed is still listening, and would keep keys from the cover.
    for (const type of ["keydown", "keypress", "keyup"]) {
        const keepFromGame = (event) => {
            if (isPlaying()) return;
            event.stopImmediatePropagation();
            // The key that ended the game may still be held, and must not start it again.
            if (event.repeat) event.preventDefault();
        };
        addEventListener(type, keepFromGame, { capture: true });
    }
}
