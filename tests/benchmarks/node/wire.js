// A bare websocket to loopback. With a library's, the generator and not the server would set the time to reseat.

import { connect } from "node:net";

export const [CONTINUATION, TEXT, CLOSE, PING, PONG] = [0, 1, 8, 9, 10];

const MASK = Buffer.from([0x37, 0xfa, 0x21, 0x3d]);
const UPGRADE =
  "Upgrade: websocket\r\nConnection: Upgrade\r\n" +
  "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n";
const SHARED = Buffer.allocUnsafe(256 * 1024);

/** The payload must be under 64 KiB. */
export function frame(payload, opcode = TEXT, isLast = true) {
  const bytes = Buffer.from(payload);
  const start = bytes.length < 126 ? 6 : 8;
  const whole = Buffer.allocUnsafe(start + bytes.length);
  whole[0] = (isLast ? 0x80 : 0) | opcode;
  whole[1] = 0x80 | Math.min(bytes.length, 126);
  if (start === 8) whole.writeUInt16BE(bytes.length, 2);
  whole.set(MASK, start - 4);
  for (let index = 0; index < bytes.length; index++) whole[start + index] = bytes[index] ^ MASK[index & 3];
  return whole;
}

/** A TCP connection. What `received` is given is overwritten once it returns. */
export function dial(port, localAddress, received) {
  const onread = { buffer: SHARED, callback: (length) => void received(SHARED.subarray(0, length)) };
  return connect({ host: "127.0.0.1", port, localAddress, noDelay: true, onread }).on("error", () => {});
}

/** Its listener has `opened()`, `received(payload)` and `lost()`, and may have `ponged()`. */
export class Wire {
  isOpen = false;
  unread = null;

  constructor({ port, path = "/ws", from }, listener) {
    this.listener = listener;
    this.socket = dial(port, from, (bytes) => this.read(bytes));
    this.socket.on("close", () => this.lose());
    this.socket.write(`GET ${path} HTTP/1.1\r\nHost: 127.0.0.1:${port}\r\n${UPGRADE}`);
  }

  send(text) {
    this.socket.write(frame(text));
  }

  /** The listener hears no more. */
  close() {
    if (this.isOpen) this.socket.end(frame([0x03, 0xe8], CLOSE));
    else this.socket.destroy();
    this.listener = null;
    this.isOpen = false;
  }

  lose() {
    const { listener } = this;
    this.listener = null;
    this.isOpen = false;
    this.socket.destroy();
    listener?.lost();
  }

  read(fresh) {
    const bytes = this.unread ? Buffer.concat([this.unread, fresh]) : fresh;
    let at = 0;
    while (this.listener && at < bytes.length) {
      const next = this.isOpen ? this.readFrame(bytes, at) : this.readHead(bytes);
      if (!next) break;
      at = next;
    }
    this.unread = this.listener && at < bytes.length ? Buffer.from(bytes.subarray(at)) : null;
  }

  /** Like `readFrame`, it returns where it ended, or 0 if more must arrive first. */
  readHead(bytes) {
    const end = bytes.indexOf("\r\n\r\n");
    if (end < 0) return 0;
    this.isOpen = bytes.toString("latin1", 9, 12) === "101";
    if (this.isOpen) this.listener.opened();
    else this.lose();
    return end + 4;
  }

  readFrame(bytes, at) {
    let length = bytes[at + 1];
    const start = at + (length === 127 ? 10 : length === 126 ? 4 : 2);
    if (start > bytes.length) return 0;
    if (length > 125) length = length === 126 ? bytes.readUInt16BE(at + 2) : bytes.readUInt32BE(at + 6);
    if (start + length > bytes.length) return 0;
    const [opcode, payload] = [bytes[at] & 0x0f, bytes.subarray(start, start + length)];
    if (opcode === TEXT) this.listener.received(payload);
    else if (opcode === PING) this.socket.write(frame(payload, PONG));
    else if (opcode === PONG) this.listener.ponged?.();
    else if (opcode === CLOSE) this.lose();
    return start + length;
  }
}
