import * as z from "zod";

/** `fetch` quotes a header that it refuses in its error, so a key is checked before it gets there. */
export const apiKeySchema = z
  .string()
  .trim()
  .regex(/^[!-~]*$/, "must be printable ASCII without spaces");

export const baseUrlSchema = z
  .string()
  .refine((url) => URL.canParse(url) && /^https?:\/\/[^/@]+(?:[/?]|$)/i.test(url), {
    message: "must be an http or https URL without a user name or password",
  });

/** Longer delays overflow a timer, which then fires at once. */
export const timeoutSchema = z
  .number()
  .positive()
  .max(2 ** 31 - 1);

/** Appends a path, and keeps the base's own path and query. */
export function joinUrl(base: string, path: string): URL {
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/${path}`;
  return url;
}
