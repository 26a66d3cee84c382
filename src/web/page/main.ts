// The page and its workers are this one script. Each runs only the code that it imports here.
import "./script.js";

void (typeof document === "undefined" ? import("./worker/worker.js") : import("./views.js"));
