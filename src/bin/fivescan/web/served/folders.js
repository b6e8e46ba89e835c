// A folder goes to the server as one tar archive, and is read there as the command reads a folder.

const BLOCK = 512;
const LONG_NAME = "L";
const PLAIN_FILE = "0";

/**
 * A member with its header, as GNU tar writes one.
 * @param {string} kind
 * @param {Blob} content
 */
function member(kind, content) {
  const header = new Uint8Array(BLOCK);
  const write = (/** @type {number} */ offset, /** @type {string} */ text) =>
    header.set(new TextEncoder().encode(text), offset);
  write(0, "././@LongLink");
  write(100, "0000644");
  write(124, content.size.toString(8).padStart(11, "0"));
  // The checksum is the sum of the header's bytes, with its own counted as spaces.
  write(148, `${" ".repeat(8)}${kind}`);
  write(257, "ustar  ");
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  write(148, `${checksum.toString(8).padStart(6, "0")}\0`);
  return [header, content, new Uint8Array((BLOCK - (content.size % BLOCK)) % BLOCK)];
}

/**
 * @param {string} name
 * @param {[string, File][]} files Each with its path in the folder.
 */
function archive(name, files) {
  const inOrder = files.toSorted(([a], [b]) => (a < b ? -1 : 1));
  const members = inOrder.flatMap(([path, file]) => [
    ...member(LONG_NAME, new Blob([path, "\0"])),
    ...member(PLAIN_FILE, file),
  ]);
  return new File([...members, new Uint8Array(2 * BLOCK)], name);
}

/**
 * @param {FileSystemDirectoryEntry} folder
 * @returns {Promise<[string, File][]>}
 */
async function filesIn(folder, prefix = "") {
  const reader = folder.createReader();
  /** @type {[string, File][][]} */
  const found = [];
  // Each call gives only some of the entries, and the last gives none.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found.flat();
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (entry.isDirectory) found.push(await filesIn(/** @type {FileSystemDirectoryEntry} */ (entry), `${path}/`));
      else
        found.push([
          [
            path,
            await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)),
          ],
        ]);
    }
  }
}

/**
 * The files and folders that were dropped, each with a way to get its content.
 * @param {DataTransfer} transfer
 * @returns {{ name: string, content: () => Promise<File> }[]}
 */
export function dropped(transfer) {
  return [...transfer.items].flatMap((item) => {
    const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
    if (!entry?.isDirectory) return file ? { name: file.name, content: async () => file } : [];
    const content = async () => archive(entry.name, await filesIn(/** @type {FileSystemDirectoryEntry} */ (entry)));
    return { name: entry.name, content };
  });
}

/**
 * The folder that was chosen in a dialog.
 * @param {File[]} files
 */
export function chosenFolder(files) {
  const name = files[0]?.webkitRelativePath.split("/")[0] ?? "";
  return archive(
    name,
    files.map((file) => [file.webkitRelativePath.slice(name.length + 1), file]),
  );
}
