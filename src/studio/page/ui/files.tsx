// The two ways in which a user gives files.
import { Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

export function chooseFiles(onFiles: (files: File[]) => void, accept = ''): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
  input.onchange = () => input.files?.length && onFiles([...input.files]);
  input.click();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) return [await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))];
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as File[]];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return files;
    for (const inner of batch) files.push(...(await filesIn(inner)));
  }
}

/** A dropped folder gives the files in it. */
async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = Array.from(items, (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

// A file that is dropped where no view wants it would otherwise take the page's place.
for (const type of ['dragover', 'drop']) addEventListener(type, (event) => event.preventDefault());

/** Takes files that are dropped anywhere on the page, and says what will happen while they are over it. */
export function DropAnywhere({ hint, onFiles }: { hint: string; onFiles(files: File[]): void }): JSX.Element | null {
  const [isOver, setIsOver] = useState(false);
  const latest = useRef(onFiles);
  latest.current = onFiles;
  useEffect(() => {
    const stop = new AbortController();
    const drop = async ({ dataTransfer }: DragEvent): Promise<void> => {
      setIsOver(false);
      const files = dataTransfer ? await droppedFiles(dataTransfer) : [];
      if (files.length > 0) latest.current(files);
    };
    const options = { signal: stop.signal };
    addEventListener('dragenter', ({ dataTransfer }) => setIsOver(!!dataTransfer?.types.includes('Files')), options);
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || setIsOver(false), options);
    addEventListener('drop', drop, options);
    return () => stop.abort();
  }, []);
  return isOver ? (
    <div class="drop">
      <Upload size={40} strokeWidth={1.4} aria-hidden />
      {hint}
    </div>
  ) : null;
}
