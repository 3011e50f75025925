import React from "react";
import ReactDOM from "react-dom";
import { createRoot } from "react-dom/client";
import * as jsxRuntime from "react/jsx-runtime";
import { followOverview } from "./overview.ts";
import { keepExtensionsLoaded } from "./portal/loader.ts";
import "./styles/index.css";
import { App } from "./views/App.tsx";

// An extension's bundle takes React from here.
Object.assign(globalThis, { __pithagoras: { React, ReactDOM, jsxRuntime } });

keepExtensionsLoaded();
followOverview();
createRoot(document.getElementById("root")!).render(<App />);
