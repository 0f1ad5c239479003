// Hosts the bot's WASM as a Web Worker would: node worker.js WASM_EXEC BOT_WASM FILES < messages.json
const fs = require("node:fs");
const zlib = require("node:zlib");
require(process.argv[2]);

globalThis.readBotFile = (/** @type {string} */ name, /** @type {number} */ _, /** @type {(content: Uint8Array) => void} */ give) =>
  setImmediate(give, zlib.gunzipSync(fs.readFileSync(`${process.argv[4]}/${name}`)));

const go = new Go();
WebAssembly.instantiate(fs.readFileSync(process.argv[3]), go.importObject).then(async ({ instance }) => {
  go.run(instance);
  /** @type {{text: string, milliseconds: number}[]} */
  const replies = [];
  for (const data of JSON.parse(fs.readFileSync(0, "utf8"))) {
    const start = performance.now();
    const text = await new Promise((resolve) => {
      globalThis.postMessage = resolve;
      globalThis.onmessage({ data });
    });
    replies.push({ text, milliseconds: performance.now() - start });
  }
  const bytes = instance.exports.mem.buffer.byteLength;
  process.stdout.write(JSON.stringify({ bytes, replies }), () => process.exit());
});
