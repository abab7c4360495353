export { Game } from "./Game";
