import "./search.css";

export { Search } from "./Search";
