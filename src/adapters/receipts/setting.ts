import { z } from "zod";

/** The arguments of `receiptLog`, as a settings file holds them. */
export const receiptLogSetting = z.strictObject({
  path: z.string().min(1),
  maxBytes: z.int().positive().optional(),
  includeText: z.boolean().optional(),
});
