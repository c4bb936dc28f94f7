// The game's view of files, in Emscripten's memory file system.

const folderOf = (path) => path.slice(0, path.lastIndexOf("/")) || "/";

/// Null if there is none. A link is not followed.
function nodeAt(FS, path) {
    try {
        return FS.lookupPath(path, { follow: false }).node;
    } catch (error) {
        if (error instanceof FS.ErrnoError) return null;
        throw error;
    }
}

/// A pack is one line of JSON that lists [path, size], with a size of null for a folder, and then the files'
/// bytes in that order.
function unpack(FS, pack, folder) {
    let offset = pack.indexOf(10) + 1;
    const entries = JSON.parse(new TextDecoder().decode(pack.subarray(0, offset)));
    FS.mkdirTree(folder);
    for (const [name, size] of entries) {
        const path = `${folder}/${name}`;
        FS.mkdirTree(size === null ? path : folderOf(path));
        if (size === null) continue;
        FS.writeFile(path, pack.subarray(offset, offset + size), { canOwn: true });
        offset += size;
    }
}

/// Emscripten 3.1.58 leaves a file that was renamed over in its table of names. So each atomic save would
/// keep the old one's memory, and deleting the save would bring the old one back.
function forgetReplacedFiles(FS) {
    const rename = FS.rename;
    FS.rename = (from, to) => {
        const replaced = nodeAt(FS, to);
        rename(from, to);
        if (replaced && replaced !== nodeAt(FS, to)) FS.destroyNode(replaced);
    };
}
