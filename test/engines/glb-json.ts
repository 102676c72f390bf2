const JSON_START = 20;

export function jsonOfGlb(bytes: Buffer) {
  return JSON.parse(bytes.toString('utf8', JSON_START, JSON_START + bytes.readUInt32LE(12)));
}
