import { existsSync, rmSync, writeFileSync } from "node:fs";

/** An empty file beside the database, which tells every process that the write-ahead log holds forgotten text. */
export class WipeMark {
  private readonly path?: string;

  constructor(database: string | undefined) {
    this.path = database && `${database}-wipe`;
  }

  get isSet(): boolean {
    return this.path !== undefined && existsSync(this.path);
  }

  set(on: boolean): void {
    if (this.path === undefined) return;
    try {
      if (on) writeFileSync(this.path, "", { mode: 0o600 });
      else rmSync(this.path, { force: true });
    } catch {
      // On a full or read-only disk, only this process knows, and it goes on trying.
    }
  }
}
