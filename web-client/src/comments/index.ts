import "./comments.css";

export { Comments } from "./Comments";
