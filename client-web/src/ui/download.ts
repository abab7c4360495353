const KEEP_MS = 60_000;

export function downloadJson(fileName: string, data: unknown): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(data)], { type: "application/json" }));
  link.download = fileName;
  link.click();
  // Safari asks first, and reads the file only once the answer is yes.
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
