// Takes the game from its download to its end.

const HOME = "/home/player";
const GAME_FOLDER = "/game";
const ERROR_PREFIX = "keel: error: ";
/// What a shell reports of a program that aborted.
const CRASH_STATUS = 134;
const MAX_ERROR_LINES = 40;

const game = JSON.parse(element("game").textContent);

/// An invitation to a match, as in index.html#join=wss://example.com/relay&room=CODE. A fragment reaches no
/// server's log. A link can give no other flag.
function invitation() {
    const fields = new URLSearchParams(location.hash.slice(1));
    return ["join", "room"].filter((name) => fields.has(name)).map((name) => `--${name}=${fields.get(name)}`);
}

/// How the game is started, and who hears from it. runner.js changes this for the `keel` command.
const launch = {
    program: `${GAME_FOLDER}/${game.name}.wasm`,
    arguments: invitation(),
    environment: {},
    workingFolder: HOME,
    isHeadless: false,
    async connect() {},
    addFiles(FS) {},
    print: (line) => console.log(line),
    printError: (line) => console.error(line),
    reportEnd(status, FS) {},
};

const errorLines = [];
let hasErrorPrefix = false;
let hasEnded = false;
let runtime = null;
let keptFolder = null;

/// Keeps all from the first error on, since one may have several lines. Until then, keeps the latest lines.
function noteErrorLine(line) {
    launch.printError(line);
    const isError = line.startsWith(ERROR_PREFIX);
    if (isError && !hasErrorPrefix) errorLines.length = 0;
    hasErrorPrefix ||= isError;
    errorLines.push(isError ? line.slice(ERROR_PREFIX.length) : line);
    if (errorLines.length > MAX_ERROR_LINES) errorLines.shift();
}

function end(status, summary) {
    if (hasEnded) return;
    hasEnded = true;
    keptFolder?.flush();
    showEnd(summary, summary ? errorLines.join("\n") : "");
    launch.reportEnd(status, runtime?.FS);
}

function onExit(status) {
    end(status, status === 0 ? "" : `The game stopped with an error (status ${status}).`);
}

function fail(summary, cause, status = 1) {
    if (hasEnded) return;
    noteErrorLine(ERROR_PREFIX + cause);
    end(status, summary);
}

function describeCrash(error) {
    if (WebAssembly.Exception && error instanceof WebAssembly.Exception) {
        const typeAndMessage = runtime?.getExceptionMessage?.(error);
        return typeAndMessage?.filter(Boolean).join(": ") ?? "an exception was not caught";
    }
    return String(error?.message ?? error) || "it aborted";
}

function onCrash(error) {
    if (hasEnded) return;
    // Its frames are the only clue that a trap leaves.
    if (error?.stack) launch.printError(error.stack);
    runtime?.SDL2?.audioContext?.suspend();
    fail("The game crashed.", `the game crashed: ${describeCrash(error)}`, CRASH_STATUS);
}

function hasWebGl2() {
    const context = document.createElement("canvas").getContext("webgl2");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    return Boolean(context);
}

/// Ends the game unless the browser has what it needs.
function checkBrowser() {
    const summary = "This browser cannot run the game.";
    if (typeof WebAssembly !== "object") fail(summary, "WebAssembly is missing or turned off.");
    else if (!launch.isHeadless && !hasWebGl2())
        fail(summary, "WebGL 2 is missing or turned off. Try turning on hardware acceleration.");
    else if (location.protocol === "file:")
        fail("The game cannot run from a folder.", "Browsers load it only from a web server.");
}

/// Before the program's static constructors, which may already read files and the environment.
function prepareRuntime(module, files) {
    runtime = module;
    const { FS, ENV } = module;
    forgetReplacedFiles(FS);
    unpack(FS, files.pack, GAME_FOLDER);
    FS.mkdirTree(HOME);
    launch.addFiles(FS);
    // A recording names its program by a hash of this.
    FS.mkdirTree(folderOf(launch.program));
    FS.writeFile(launch.program, files.wasm, { canOwn: true });
    keptFolder?.attach(FS);
    FS.mkdirTree(launch.workingFolder);
    FS.chdir(launch.workingFolder);
    // Emscripten takes each character of these for a byte.
    const toBytes = (text) => Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
    for (const [name, value] of Object.entries({ HOME, PWD: launch.workingFolder, ...launch.environment }))
        ENV[toBytes(name).join("")] = toBytes(value).join("");
}

function callMain() {
    try {
        const status = runtime.callMain([...launch.arguments]);
        if (!runtime.isParked) onExit(status);
    } catch (error) {
        // App::run leaves `main` by a trap, so that its locals live on while the browser drives the frames.
        if (!runtime.isParked || !(error instanceof WebAssembly.RuntimeError)) throw error;
    }
}

async function start() {
    await launch.connect();
    checkBrowser();
    if (hasEnded) return;
    // Games on one site, such as itch.io, share an origin and so its databases.
    const folders = { home: HOME, shipped: GAME_FOLDER };
    const opening = KeptFolder.open(`keel:${game.name}`, folders, game.pack.url);
    const files = await downloadGame(game).catch((error) =>
        fail("The game could not be downloaded.", error.message),
    );
    if (hasEnded) return;
    keptFolder = await opening;
    await createGame({
        canvas: element("canvas"),
        thisProgram: launch.program,
        wasmBinary: files.wasm,
        preRun: [(module) => prepareRuntime(module, files)],
        // The default asks the player, in a dialog.
        stdin: () => null,
        print: launch.print,
        printErr: noteErrorLine,
        onExit,
        onAbort: onCrash,
    });
    if (hasEnded) return;
    callMain();
    if (hasEnded) return;
    showGame();
    takeFocus();
}

function play() {
    claimInput();
    element("again").onclick = async () => {
        await keptFolder?.flush();
        location.reload();
    };
    // An event with no error is one of the browser's own warnings.
    addEventListener("error", ({ error }) => {
        if (error && error !== "unwind") onCrash(error);
    });
    // Other rejections are refusals, of full screen for one, which the game survives.
    addEventListener("unhandledrejection", ({ reason }) => {
        if (reason instanceof WebAssembly.RuntimeError) onCrash(reason);
    });
    start().catch(onCrash);
}
