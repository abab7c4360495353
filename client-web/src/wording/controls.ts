export const controlWords = {
  close: "Close",
  cancel: "Cancel",
  home: "Home",
  loading: "Loading…",
  loadFailed: "This page could not be loaded. Check the connection.",
  reload: "Reload",
};
