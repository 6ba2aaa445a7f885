import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const MODEL = "Xenova/all-MiniLM-L6-v2";
const TRAIN = fileURLToPath(new URL("..", import.meta.url));
const CACHE = join(TRAIN, "../.cache/train");
const FILE = join(CACHE, "teacher.bin");
export const TEACHER_DIMENSIONS = 384;
const KEY_BYTES = 16;
const RECORD_BYTES = KEY_BYTES + 4 * TEACHER_DIMENSIONS;
const BATCH = 64;

const keyOf = (text: string): string => createHash("md5").update(text).digest("hex");

async function load() {
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: "skip" };
  if (!existsSync(join(TRAIN, "node_modules"))) execSync("npm ci", { cwd: TRAIN, stdio: "inherit", env });
  const { pipeline } = await import("@huggingface/transformers");
  const session_options = { extra: { session: { intra_op: { allow_spinning: "0" } } } };
  return pipeline("feature-extraction", MODEL, { dtype: "q8", cache_dir: join(CACHE, "models"), session_options });
}

/** The teacher's word pieces. */
export async function teacherPieces(): Promise<string[]> {
  const file = join(CACHE, "models", MODEL, "tokenizer.json");
  if (!existsSync(file)) await load();
  return Object.keys(JSON.parse(readFileSync(file, "utf8")).model.vocab);
}

/** The teacher's unit vector for each text. They are kept on disk, so a second run takes seconds. */
export async function teacherVectors(texts: readonly string[]): Promise<Float32Array[]> {
  mkdirSync(CACHE, { recursive: true });
  const vectors = new Map<string, Float32Array>();
  const bytes = existsSync(FILE) ? readFileSync(FILE) : Buffer.alloc(0);
  for (let at = 0; at + RECORD_BYTES <= bytes.length; at += RECORD_BYTES) {
    const vector = new Float32Array(bytes.buffer, bytes.byteOffset + at + KEY_BYTES, TEACHER_DIMENSIONS);
    vectors.set(bytes.toString("hex", at, at + KEY_BYTES), vector);
  }
  // Texts of one length need no padding.
  const missing = [...new Set(texts)].filter((text) => !vectors.has(keyOf(text))).sort((a, b) => a.length - b.length);
  const embed = missing.length > 0 ? await load() : undefined;
  for (let from = 0; embed && from < missing.length; from += BATCH) {
    const batch = missing.slice(from, from + BATCH);
    const { data } = await embed(batch, { pooling: "mean", normalize: true });
    const records = batch.flatMap((text, index) => {
      const vector = (data as Float32Array).slice(index * TEACHER_DIMENSIONS, (index + 1) * TEACHER_DIMENSIONS);
      vectors.set(keyOf(text), vector);
      return [Buffer.from(keyOf(text), "hex"), Buffer.from(vector.buffer)];
    });
    appendFileSync(FILE, Buffer.concat(records));
    if (from % (100 * BATCH) === 0) console.error(`Embedded ${from} of ${missing.length}`);
  }
  return texts.map((text) => vectors.get(keyOf(text)) as Float32Array);
}
