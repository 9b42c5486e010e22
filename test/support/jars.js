// Writes class files and jars, so that tests need no compiler.
import { deflateRawSync } from "node:zlib";

const short = (value) => Buffer.from([value >> 8, value & 255]);
const list = (items) => Buffer.concat([short(items.length), ...items]);

/** Members are `[name, signature, access]`, and nested classes `[outer, name, access]`. All is public by default. */
export function classFile({ name, access = 1, signature, fields = [], methods = [], nested = [], mentions = [] }) {
  const pool = [];
  const text = (value) => short(pool.push(Buffer.concat([Buffer.from([1]), short(value.length), Buffer.from(value)])));
  const type = (value) => short(pool.push(Buffer.concat([Buffer.from([7]), text(value)])));
  const attribute = (title, body) => Buffer.concat([text(title), short(0), short(body.length), body]);
  const member = ([own, written, flags = 1]) =>
    Buffer.concat([short(flags), text(own), text("()V"), list([attribute("Signature", text(written))])]);
  const inner = ([outer, own, flags]) => Buffer.concat([type(`${outer}$${own}`), type(outer), text(own), short(flags)]);
  mentions.forEach(text);
  const body = Buffer.concat([
    short(access),
    type(name),
    type("java/lang/Object"),
    list([]),
    list(fields.map(member)),
    list(methods.map(member)),
    list([attribute("InnerClasses", list(nested.map(inner))), ...(signature ? [attribute("Signature", text(signature))] : [])]),
  ]);
  return Buffer.concat([Buffer.from("cafebabe00000034", "hex"), short(pool.length + 1), ...pool, body]);
}

/** Checksums are left at zero. */
export function jar(entries) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const [name, content] of Object.entries(entries)) {
    const data = deflateRawSync(content);
    const local = Buffer.alloc(30);
    local.writeUInt32LE(0x04034b50);
    local.writeUInt16LE(name.length, 26);
    const central = Buffer.alloc(46);
    central.writeUInt32LE(0x02014b50);
    central.writeUInt16LE(8, 10);
    central.writeUInt32LE(data.length, 20);
    central.writeUInt16LE(name.length, 28);
    central.writeUInt32LE(offset, 42);
    bodies.push(local, Buffer.from(name), data);
    directory.push(central, Buffer.from(name));
    offset += local.length + name.length + data.length;
  }
  const end = Buffer.alloc(22);
  end.writeUInt32LE(0x06054b50);
  end.writeUInt32LE(Buffer.concat(directory).length, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...bodies, ...directory, end]);
}
