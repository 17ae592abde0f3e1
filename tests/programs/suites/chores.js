// Workers, child processes, files, sockets, signals and garbage. Prints a verdict for each.
const { execFileSync, spawnSync } = require("child_process");
const { once } = require("events");
const fs = require("fs");
const net = require("net");
const { promisify } = require("util");
const vm = require("vm");
const { Worker } = require("worker_threads");
const zlib = require("zlib");

const text = "line\n".repeat(100000);
const grow = (depth) => (depth === 0 ? [] : [grow(depth - 1), grow(depth - 1)]);
const throws = (chore) => {
    try {
        chore();
    } catch (error) {
        return error;
    }
};

const chores = {
    garbage: () => Array.from({ length: 30 }, () => grow(15).length).every((size) => size === 2),
    workers: async () => {
        const code = "require('worker_threads').parentPort.postMessage(6 * 7)";
        const answers = [1, 2, 3].map(() => once(new Worker(code, { eval: true }), "message"));
        return (await Promise.all(answers)).join() === "42,42,42";
    },
    files: async () => {
        await fs.promises.writeFile("text.gz", await promisify(zlib.gzip)(text));
        return execFileSync("gzip", ["-dc", "text.gz"]).toString() === text;
    },
    children: () => spawnSync("sh", ["-c", "kill $$"]).signal === "SIGTERM",
    sockets: async () => {
        const server = net.createServer((socket) => socket.end(text)).listen(0, "127.0.0.1");
        await once(server, "listening");
        let heard = "";
        for await (const part of net.connect(server.address().port, "127.0.0.1")) heard += part;
        server.close();
        return heard === text;
    },
    signals: async () => {
        const alive = setInterval(() => {}, 1000);
        const heard = once(process, "SIGUSR2");
        process.kill(process.pid, "SIGUSR2");
        await heard;
        clearInterval(alive);
        return true;
    },
    overflow: () => throws(() => grow(-1)) instanceof RangeError,
    watchdog: () => /timed out/.test(throws(() => vm.runInNewContext("for (;;);", {}, { timeout: 50 }))),
};

(async () => {
    for (const [name, chore] of Object.entries(chores)) console.log(name, (await chore()) ? "ok" : "failed");
})();
