// Everything that the package exports. docs/library.md describes each one.
import { useBuiltKernels } from "./sweep/threads/kernel-files.js";

useBuiltKernels();

export { InputError } from "./input/input-error.js";

export { readSweep, sweep } from "./library/sweep.js";
export type { Progress, SweepControl } from "./sweep/control.js";
export type { SweepOptions } from "./sweep/request/options.js";
export type { SweepResult } from "./sweep/result.js";
export type { MeasureFunction, MeasuredTrial } from "./trials/own-measure.js";
export type { CensusRow, SummaryRow, TrialRow } from "./store/rows.js";

export type { Results } from "./library/sources.js";
export { chart } from "./library/chart.js";
export type { Chart, ChartSettings } from "./library/chart.js";
export { report } from "./library/report.js";
export type { ReportSettings, WrittenReport } from "./library/report.js";
export { fit } from "./library/fit.js";
export type { FitResult, FitSettings } from "./library/fit.js";
export { exportPage } from "./library/export.js";
export type { ExportSettings } from "./library/export.js";
export { check } from "./library/check.js";
export type { CheckSettings } from "./library/check.js";
export type { Verdict } from "./check/verdict.js";

export { Cell } from "./life/cell.js";
export { Landscape } from "./life/landscape.js";
export type { LandscapeOptions, PatternOptions } from "./life/landscape-options.js";
export type { CensusEntry } from "./census/census.js";
export type { Boundary } from "./cells/surface.js";
export type { Rect } from "./cells/rect.js";
export type { Settling } from "./players/player.js";
export type { Symmetry } from "./starts/symmetry.js";

export { LifeSimulation } from "./life/simulation.js";
export type { Display, Schedule, SimulationOptions } from "./life/simulation.js";
export { textDisplay } from "./display/text-display.js";
export type { TextOptions } from "./display/text-display.js";
export { gifDisplay, pngDisplay } from "./display/picture-displays.js";
export type { GifOptions, PngOptions } from "./display/picture-displays.js";

export { Action, LifeGame, State } from "./life/life-game.js";
export type { Writer } from "./life/writer.js";
