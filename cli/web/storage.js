// Keeps a folder in IndexedDB, with one record a path. A tab writes only the paths that it changed, so it
// never undoes another tab's saves. All that a frame changed goes in one transaction, so a rename stays
// atomic. A game may also save over a file that it came with, which lasts until its data is patched.

const STORE = "files";
/// Some browsers never answer where they refuse.
const STORAGE_PATIENCE_MS = 20000;
/// A file that stays open, such as a log, is not copied at every write.
const OPEN_FILE_DELAY_MS = 1000;

function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

function openDatabase(name) {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
    return new Promise((resolve, reject) => {
        resultOf(request).then(resolve, reject);
        setTimeout(() => reject(new Error("IndexedDB does not answer")), STORAGE_PATIENCE_MS);
    });
}

function reportNotKept(error) {
    console.warn(error);
    showNotice("This browser is not letting the game store anything, so your progress will not be kept.");
}

class KeptFolder {
    /// Null if storage is refused. Saves that could not be read must not be written over either.
    static async open(name, folders, edition) {
        try {
            const database = await openDatabase(name);
            const records = await resultOf(database.transaction(STORE).objectStore(STORE).getAll());
            return new KeptFolder(database, folders, edition, records);
        } catch (error) {
            reportNotKept(error);
            return null;
        }
    }

    constructor(database, folders, edition, records) {
        this.database = database;
        this.folders = folders;
        this.edition = edition;
        this.records = records;
        this.changed = new Set();
        this.lastWrite = Promise.resolve();
        this.timer = 0;
    }

    attach(FS) {
        this.FS = FS;
        for (const record of this.records.splice(0)) this.restore(record);
        this.watch();
        addEventListener("pagehide", () => this.flush());
        document.addEventListener("visibilitychange", () => this.flush());
    }

    restore({ path, bytes, link, time, edition }) {
        const FS = this.FS;
        if (edition !== this.edition && path.startsWith(`${this.folders.shipped}/`)) return;
        try {
            FS.mkdirTree(bytes || link ? folderOf(path) : path);
            if (bytes) FS.writeFile(path, bytes, { canOwn: true });
            if (link) FS.symlink(link, path);
            else FS.utime(path, time, time);
        } catch (error) {
            // Two tabs may have made a file and a folder of one name.
            console.warn(`cannot restore ${path}`, error);
        }
    }

    watch() {
        const FS = this.FS;
        // `find` gives the paths that a call touches. It is asked before and after, since they come and go.
        const hook = (name, find) => {
            const call = FS[name];
            FS[name] = (...args) => {
                const before = find(...args);
                const result = call(...args);
                this.mark([...before, ...find(...args)]);
                if (this.changed.size > 0) queueMicrotask(() => this.flush());
                return result;
            };
        };
        const at = (path) => this.pathsOf(nodeAt(FS, path));
        const target = (file) =>
            typeof file === "string" ? FS.lookupPath(file, { follow: true }).node : file;
        // mkdir and the creation of a file both go through mknod.
        for (const name of ["mknod", "unlink", "rmdir"]) hook(name, at);
        hook("symlink", (_, path) => at(path));
        hook("rename", (from, to) => [...at(from), ...at(to)]);
        hook("truncate", (file) => this.pathsOf(target(file)));
        hook("close", () => []);

        for (const name of ["write", "allocate", "msync"]) {
            const call = FS[name];
            FS[name] = (stream, ...args) => {
                const result = call(stream, ...args);
                if (FS.isFile(stream.node.mode)) this.mark(this.pathsOf(stream.node));
                return result;
            };
        }
    }

    /// The paths of a node and of all in it.
    pathsOf(node) {
        if (!node) return [];
        const inside = this.FS.isDir(node.mode) ? Object.values(node.contents ?? {}) : [];
        return [this.FS.getPath(node), ...inside.flatMap((child) => this.pathsOf(child))];
    }

    mark(paths) {
        for (const path of paths) {
            if (Object.values(this.folders).some((folder) => path.startsWith(`${folder}/`)))
                this.changed.add(path);
        }
        if (this.changed.size > 0 && !this.timer)
            this.timer = setTimeout(() => this.flush(), OPEN_FILE_DELAY_MS);
    }

    recordOf(path, node) {
        const record = { path, time: node.timestamp, edition: this.edition };
        if (this.FS.isLink(node.mode)) record.link = node.link;
        if (this.FS.isFile(node.mode))
            record.bytes = node.contents?.slice(0, node.usedBytes) ?? new Uint8Array();
        return record;
    }

    write(paths) {
        return new Promise((resolve, reject) => {
            const records = paths.map((path) => {
                const node = nodeAt(this.FS, path);
                return node && this.recordOf(path, node);
            });
            const transaction = this.database.transaction(STORE, "readwrite");
            transaction.oncomplete = resolve;
            transaction.onabort = () => reject(transaction.error);
            const store = transaction.objectStore(STORE);
            records.forEach((record, i) => (record ? store.put(record) : store.delete(paths[i])));
            // Without this it waits for the page's next turn, which a closing page never has.
            transaction.commit?.();
        });
    }

    /// Resolves once all changes so far are stored, or refused. Refused ones go with the next batch.
    flush() {
        clearTimeout(this.timer);
        this.timer = 0;
        if (this.changed.size === 0) return this.lastWrite;
        const paths = [...this.changed];
        this.changed.clear();
        this.lastWrite = this.write(paths).then(
            () => showNotice(""),
            (error) => {
                for (const path of paths) this.changed.add(path);
                reportNotKept(error);
            },
        );
        return this.lastWrite;
    }
}
