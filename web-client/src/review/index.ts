import "./redline.css";
import "./review.css";

export { Review } from "./Review";
