// Tells files that people read from those that they do not: by name, by size and by content.
import { nameOf } from "../../base/paths.js";

const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

const LOCK_FILES = words(`package-lock.json npm-shrinkwrap.json pnpm-lock.yaml packages.lock.json project.assets.json go.sum
  go.work.sum package.resolved .terraform.lock.hcl pylock.toml .pnp.cjs .pnp.loader.mjs`);
const LOCK_EXTENSIONS = words("lock lockb lockfile");
const SECRET_FILES = words(`.envrc .netrc _netrc .npmrc .pypirc .pgpass .htpasswd .git-credentials .dockercfg .s3cfg .my.cnf
  .vault-token .dev.vars kubeconfig credentials.json local.settings.json .flaskenv keystore.properties key.properties
  signing.properties token.json .credentials.json application_default_credentials.json oauth_creds.json
  credentials.toml credentials.yml credentials.yaml credentials.tfrc.json .terraformrc .boto .mylogin.cnf .pg_service.conf
  .sentryclirc .authinfo .databrickscfg .rclone.conf rclone.conf .aider.conf.yml`);
/** Names that are common, but hold credentials in these folders. The settings of agents that are not JSON are among them. */
const SECRET_PATH =
  /(?:^|\/)(?:\.docker\/config\.json|\.(?:composer|codex)\/auth\.json|\.m2\/settings(?:-security)?\.xml|\.bundle\/config|gh\/hosts\.yml|\.codex\/[^/]+\.toml|\.continue\/(?:config|mcpServers\/[^/]+)\.ya?ml)$/i;
const SECRET_EXTENSIONS = words("pem key p8 p12 pfx ppk jks keystore kdbx gpg asc snk ovpn tfvars tfstate env secret secrets");
const SECRET_NAME =
  /^id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*$|^\.?(?:secrets?|client_secrets?|service[-_]?account)(?:[._-].*)?\.(?:json|ya?ml|toml|ini|properties|txt)$|-firebase-adminsdk-.*\.json$|\.tf(?:state\.backup|vars\.json)$/;
const ENVIRONMENT_FILE = /^\.env(?:[._-]|$)/;
const TEMPLATE = /[._-](?:example|sample|template|dist|defaults|schema)$|\.d\.ts$/;
const DATA_EXTENSIONS = words(
  "csv tsv psv jsonl ndjson geojson topojson log dump har cpuprofile heapsnapshot tsbuildinfo svg po crt",
);
const BINARY_EXTENSIONS =
  words(`png jpg jpeg gif bmp ico icns webp avif tif tiff psd heic mp3 mp4 m4a mov avi mkv webm wav ogg flac
  ttf otf woff woff2 eot pdf doc docx xls xlsx ppt pptx odt zip gz tgz bz2 xz zst 7z rar tar jar war aar whl egg nupkg deb rpm dmg iso
  exe dll so dylib a o lib obj ko pdb class pyc pyo pyd wasm node rlib rmeta syso mo db sqlite sqlite3 duckdb parquet npy npz pkl
  pickle pt onnx safetensors h5`);
/** Formats that hold either settings or records. Nobody writes a megabyte of settings. */
const STRUCTURED_EXTENSIONS = words("json xml yaml yml txt dat data snap golden out");
const MAX_STRUCTURED_LENGTH = 2 ** 20;
const SAMPLE_LENGTH = 8192;
const LONG_LINE = 1000;
/** What minifiers are run on. In other files a few long lines are a table that someone pasted. */
const WEB_EXTENSIONS = words("js mjs cjs jsx ts css html htm json");
const MIN_MINIFIED_WEB_LENGTH = 4096;
const MIN_MINIFIED_LENGTH = 256 * 1024;

function extensionOf(lowerCaseName: string): string {
  const dot = lowerCaseName.lastIndexOf(".");
  return dot < 0 ? "" : lowerCaseName.slice(dot + 1);
}

/** Why a file of this path is never opened, if so. */
export function reasonToLeaveOutFile(file: string): string | undefined {
  const name = nameOf(file).toLowerCase();
  const extension = extensionOf(name);
  if (BINARY_EXTENSIONS.has(extension) || name === ".ds_store" || name.startsWith("._")) return "binary";
  if (LOCK_FILES.has(name) || LOCK_EXTENSIONS.has(extension)) return "lock file";
  if (DATA_EXTENSIONS.has(extension) || /\.(?:[cm]?[jt]s|css)\.map$/.test(name)) return "data";
  if (SECRET_FILES.has(name) || SECRET_EXTENSIONS.has(extension) || SECRET_NAME.test(name)) return "may hold secrets";
  if (SECRET_PATH.test(file)) return "may hold secrets";
  if (name === "credentials" || file === "auth.json" || (ENVIRONMENT_FILE.test(name) && !TEMPLATE.test(name)))
    return "may hold secrets";
  if (/~$|^\.?#|\.(?:sw[a-p]|orig|rej|bak|tmp)$|___jb_\w+___$/.test(name)) return "temporary file";
  return undefined;
}

export function reasonToSkipSize(bytes: number, maxBytes: number): string | undefined {
  if (bytes <= maxBytes) return undefined;
  const megabytes = (count: number): number => Number((count / 2 ** 20).toPrecision(3));
  return `too large (${megabytes(bytes)} MB; the limit is ${megabytes(maxBytes)} MB, set by maxFileMegabytes in graphrag.json)`;
}

/** Why a file with this text is not indexed, if so. */
export function reasonToSkipText(file: string, text: string): string | undefined {
  const name = nameOf(file).toLowerCase();
  const extension = extensionOf(name);
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (isBinary(sample)) return "binary";
  if (/^\s*-----BEGIN [A-Z ]*PRIVATE KEY/.test(sample)) return "holds a private key";
  if (extension === "json" && /"private_key"\s*:\s*"-----BEGIN/.test(sample)) return "holds a private key";
  if (text.length > MAX_STRUCTURED_LENGTH && STRUCTURED_EXTENSIONS.has(extension)) return "data dump (over 1 MB)";
  if (text.length > MAX_STRUCTURED_LENGTH && extension === "sql" && /^--.* dump\b/m.test(sample)) return "data dump (over 1 MB)";
  const mayBeMinified = text.length >= (WEB_EXTENSIONS.has(extension) ? MIN_MINIFIED_WEB_LENGTH : MIN_MINIFIED_LENGTH);
  if (/[.-]min\.(?:[cm]?js|css)$/.test(name) || (mayBeMinified && isMinified(text))) return "minified";
  return undefined;
}

/** A stray control character, even a NUL inside a string, does not make source binary. */
function isBinary(sample: string): boolean {
  // eslint-disable-next-line no-control-regex
  const controls = sample.match(/[\x00-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0;
  return controls > 2 && controls > sample.length / 50;
}

/**
 * Most of the text is code on very long lines. Prose with a paragraph to a line has too many spaces to count, and
 * source with an embedded image or table has too few statements on that line.
 */
function isMinified(text: string): boolean {
  let packedLength = 0;
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = text.indexOf("\n", start);
    if (end < 0) end = text.length;
    if (end - start > LONG_LINE && isPackedCode(text.slice(start, Math.min(end, start + SAMPLE_LENGTH))))
      packedLength += end - start;
  }
  return packedLength > text.length * 0.6;
}

function isPackedCode(line: string): boolean {
  const count = (pattern: RegExp): number => line.match(pattern)?.length ?? 0;
  return count(/ /g) < line.length / 8 && count(/[;{}()]/g) > line.length / 50;
}
