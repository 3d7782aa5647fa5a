import { showCentileCharts } from "./centile_chart.js";
import { pageData } from "./dom.js";

showCentileCharts(pageData());
