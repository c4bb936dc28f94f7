// Progress is counted against the sizes that the build wrote down. Content-Length may be absent, or be
// that of the compressed bytes.

async function downloadBytes(file, onBytes) {
    const response = await fetch(file.url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bytes = new Uint8Array(file.size);
    const reader = response.body.getReader();
    let received = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
        if (received + piece.value.length > file.size) throw new Error(`it has over ${file.size} bytes`);
        bytes.set(piece.value, received);
        received += piece.value.length;
        onBytes(piece.value.length);
    }
    if (received < file.size) throw new Error(`only ${received} of its ${file.size} bytes came`);
    return bytes;
}

async function downloadScript(file, onBytes) {
    await new Promise((resolve, reject) => {
        const script = document.createElement("script");
        script.src = file.url;
        script.onload = resolve;
        script.onerror = () => reject(new Error("it did not load"));
        document.head.append(script);
    });
    if (typeof createGame !== "function") throw new Error("it is not a game's script");
    onBytes(file.size);
}

/// Runs the game's script, and returns the bytes of the other two files.
async function downloadGame({ script, wasm, pack }) {
    const total = script.size + wasm.size + pack.size;
    let received = 0;
    const onBytes = (count) => showProgress((received += count), total);
    const get = (download, file) =>
        download(file, onBytes).catch((error) => {
            throw new Error(`${file.url.split("?")[0]}: ${error.message}`);
        });
    onBytes(0);
    const files = await Promise.all([
        get(downloadBytes, wasm),
        get(downloadBytes, pack),
        get(downloadScript, script),
    ]);
    return { wasm: files[0], pack: files[1] };
}
