import { NET_SIZES, STAMP } from "../generated/build.js";
import { fromBase64, inflate } from "../host/platform.js";

const STAMP_BYTES = 3 + STAMP.length;

/** The net's records, from what tools/javascript/net_blob.py wrote. */
export async function unpackNet(given: Uint8Array | string): Promise<Uint8Array[]> {
  const file = typeof given === "string" ? fromBase64(given) : given;
  const planes = await inflate(file.subarray(0, -STAMP_BYTES));
  const words = new Int16Array(planes.length / 2);
  for (let index = 0, count = words.length; index < count; index++) {
    const folded = planes[index] | (planes[count + index] << 8);
    words[index] = (folded >> 1) ^ -(folded & 1);
  }
  const netWords = NET_SIZES[0] / 2; // the critic is stored less half of the value net
  for (let index = 0; index < netWords; index++) words[netWords + index] += words[index] >> 1;
  let end = 0;
  return NET_SIZES.map((size) => {
    end += size;
    return new Uint8Array(words.buffer, end - size, size);
  });
}
