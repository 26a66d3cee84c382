import { AXES, AXIS } from "../axes/axes.js";
import { CHART_LIMITS } from "../charts/layout.js";
import { countRules, rankedBy } from "../charts/many-rules.js";
import { LEADING_RULES } from "./api.js";
import type { Address, SweepView } from "./api.js";
import { findPoint, statisticFor } from "./find-point.js";

/**
 * A sweep of more rules than a chart can rank, cut down to the rule of an address's point and to
 * those that lead at the same size, chance and so on.
 */
export function withLeadingRules<View extends SweepView>(view: View, address: Address): View {
  const { summary } = view;
  const rules = countRules(summary);
  if (rules <= CHART_LIMITS.rankedRules) return view;
  const { statistic } = statisticFor(view, address);
  const { point } = findPoint(summary, address, statistic);
  const held = AXES.filter((axis) => axis !== AXIS.rule);
  const rivals = summary.filter((row) =>
    held.every((axis) => axis.compareInFiles(row, point) === 0),
  );
  const ranked = rankedBy(rivals, statistic);
  const kept = new Set([point.rule, ...ranked.slice(0, LEADING_RULES).map(({ row }) => row.rule)]);
  const cut = { rules, rank: ranked.find(({ row }) => row === point)?.rank };
  return { ...view, summary: summary.filter(({ rule }) => kept.has(rule)), cut };
}
