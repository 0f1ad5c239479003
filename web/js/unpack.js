// Unpacks a downloaded program, or a file of the bot's. The page and both workers share this file.

/** The header of a response that `unpack` has made. A host's own Content-Type proves nothing about a gzipped file. */
const unpackedMark = "Sealedmove-Unpacked";

/**
 * @param {Response} response with a body
 * @param {(bytes: number) => void} [progress] gets the count of unpacked bytes so far
 * @returns {Promise<Response>}
 */
async function unpack(response, progress) {
  // Some hosts label the file so that the browser has unpacked it already. Its first byte tells.
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  const first = (await reader.read()).value ?? new Uint8Array();
  let stream = new ReadableStream({
    start: (out) => out.enqueue(first),
    async pull(out) {
      const { value, done } = await reader.read();
      if (done) out.close();
      else out.enqueue(value);
    },
  });
  const gzipMagic = 0x1f;
  if (first[0] === gzipMagic) stream = stream.pipeThrough(new DecompressionStream("gzip"));

  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, out) {
      progress?.((bytes += chunk.length));
      out.enqueue(chunk);
    },
  });
  return new Response(stream.pipeThrough(counter), { headers: { "Content-Type": "application/wasm", [unpackedMark]: "1" } });
}
