import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** SHA-256 in hex, in a browser too. For whole files, Node's own is faster. */
export const checksumOfText = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));
