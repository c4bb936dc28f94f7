// The page's link to the `keel` command that serves it. A shipped page does not have it. The page's own
// address holds the server's token, so relative URLs carry it. Requests are synchronous, since `main` may
// never yield.

const REBUILD_POLL_MS = 500;

function askCommand(method, url, body = null) {
    const request = new XMLHttpRequest();
    request.open(method, url, false);
    // The only way to bytes that a synchronous request has.
    request.overrideMimeType("text/plain; charset=x-user-defined");
    request.send(body);
    if (request.status !== 200) throw new Error(`${url}: ${request.status} ${request.responseText}`);
    return request.responseText;
}

/// A game in a window plays on when the command has gone.
function tellCommand(url, body) {
    try {
        askCommand("POST", url, body);
    } catch (error) {
        console.warn(error);
    }
}

function readHostFile(index) {
    // The first byte is padding, since the browser would obey a byte order mark there.
    const text = askCommand("GET", `input/${index}`);
    const bytes = new Uint8Array(text.length - 1);
    for (let i = 0; i < bytes.length; ++i) bytes[i] = text.charCodeAt(i + 1);
    return bytes;
}

/// Its bytes are fetched at their first use, so a test pays only for the files that it reads.
function addHostFile(FS, path, size, index) {
    const node = FS.create(path);
    const settle = (value) => Object.defineProperty(node, "contents", { value, writable: true }).contents;
    node.usedBytes = size;
    Object.defineProperty(node, "contents", {
        configurable: true,
        get: () => settle(readHostFile(index)),
        set: settle,
    });
}

async function reloadWhenRebuilt() {
    const response = await fetch("build").catch(() => null);
    if (!response?.ok) return;
    if (Number(await response.text()) === game.launch.build) {
        setTimeout(reloadWhenRebuilt, REBUILD_POLL_MS);
        return;
    }
    await keptFolder?.flush();
    location.reload();
}

Object.assign(launch, game.launch, {
    async connect() {
        // The answer never ends. When this page's process dies, the command sees the connection close.
        if (launch.isHeadless) launch.lifeline = await fetch("lifeline");
        else reloadWhenRebuilt();
    },
    addFiles(FS) {
        launch.inputs.forEach(([path, size], index) => {
            FS.mkdirTree(size === null ? path : folderOf(path));
            if (size !== null) addHostFile(FS, path, size, index);
        });
        for (const path of launch.outputs) FS.mkdirTree(folderOf(path));
    },
    print: (line) => tellCommand("stdout", `${line}\n`),
    printError: (line) => tellCommand("stderr", `${line}\n`),
    reportEnd(status, FS) {
        launch.outputs.forEach((path, index) => {
            const node = FS && nodeAt(FS, path);
            if (node && FS.isFile(node.mode)) tellCommand(`output/${index}`, FS.readFile(path));
        });
        tellCommand("exit", String(status));
    },
});
