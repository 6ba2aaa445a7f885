import * as z from "zod";

const words = z.string().trim().max(500);

export const claimSchema = z.strictObject({
  subject: words.min(1).optional(),
  attribute: words.min(1),
  value: words.optional(),
  context: words.optional(),
  denied: z.boolean().optional(),
  many: z.boolean().optional(),
  changed: z.boolean().optional(),
  unsure: z.boolean().optional(),
});

export const claimsSchema = z.array(claimSchema).max(20);
