import type { Point } from "../../../axes/axes.js";
import type { Address, Made, PointCensus, SweepEntry, SweepView, TrialsPage } from "../../api.js";

/** Where sweeps are kept: on the server, or in the page. The explorer reads them only through this. */
export interface Shelf {
  list(): Promise<SweepEntry[]>;
  /** Of very many rules, only those come that the address needs. */
  open(name: string, address: Address): Promise<SweepView>;
  trials(sweep: SweepView, point: Point, first: number, count: number): Promise<TrialsPage>;
  census(sweep: SweepView, point: Point): Promise<PointCensus>;
  /** One of the sweep's `files`, or the address of it. */
  file(sweep: SweepView, file: string): Promise<Blob | string>;
  make(sweep: SweepView, kind: Made): Promise<string>;
}
