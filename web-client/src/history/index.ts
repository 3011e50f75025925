import "../review/redline.css";
import "./history.css";

export { History } from "./History";
