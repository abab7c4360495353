import { lazy } from "../ui/lazy";

export const Guide = lazy(async () => (await import("./Guide")).Guide);
