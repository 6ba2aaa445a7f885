import { markdownTable } from "./table.js";

/** Means of named measures, for each of several systems. */
export class Tally {
  private readonly measures = new Map<string, Map<string, number[]>>();

  add(system: string, measure: string, value: number | boolean): void {
    const bySystem = this.measures.get(measure) ?? new Map<string, number[]>();
    const values = bySystem.get(system) ?? [];
    values.push(Number(value));
    this.measures.set(measure, bySystem.set(system, values));
  }

  table(heading: string): string {
    const systems = [...new Set([...this.measures.values()].flatMap((bySystem) => [...bySystem.keys()]))];
    const cell = (values: number[] = []) => {
      const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
      return values.length === 0 ? "" : `${mean.toFixed(mean > 1 ? 0 : 3)} of ${values.length}`;
    };
    const rows = [...this.measures].map(([name, bySystem]) => [name, ...systems.map((one) => cell(bySystem.get(one)))]);
    return `${markdownTable([[heading, ...systems], ...rows])}\n`;
  }
}
