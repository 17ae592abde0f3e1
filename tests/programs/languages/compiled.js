// A loop hot enough for the JIT, a timer and a child process.
let total = 0;
for (let i = 0; i < 1e8; ++i) total = (total + (i % 7)) | 0;
setTimeout(() => {
    console.log(total, require("child_process").execSync("echo child").toString());
}, 10);
