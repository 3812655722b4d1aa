// Bytes and text, compressed into letters that an address or a page can hold.

/**
 * @param {BlobPart} bytes
 * @param {CompressionStream | DecompressionStream} through
 */
function piped(bytes, through) {
  return new Blob([bytes]).stream().pipeThrough(through);
}

/** @param {string} text */
export async function pack(text) {
  const bytes = new Uint8Array(await new Response(piped(text, new CompressionStream('deflate'))).arrayBuffer());
  return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(''))
    .replaceAll('+', '-')
    .replaceAll('/', '_');
}

/**
 * Rejects if it is damaged, or longer than `most` bytes.
 * @param {string} letters
 * @param {number} most
 */
export function unpack(letters, most) {
  const packed = atob(letters.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = new Uint8Array(packed.length).map((_, at) => packed.charCodeAt(at));
  let size = 0;
  return new Response(
    piped(bytes, new DecompressionStream('deflate')).pipeThrough(
      new TransformStream({
        transform(chunk, out) {
          size += chunk.length;
          if (size > most) throw new RangeError('too long');
          out.enqueue(chunk);
        },
      }),
    ),
  );
}
