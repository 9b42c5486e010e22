// Turns an XML documentation comment into plain text.

const ENTITIES: Readonly<Record<string, string>> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const LABELS: Readonly<Record<string, string>> = { returns: "Returns: ", value: "Value: ", example: "Example: " };
const TAG = /<(\/?)([a-zA-Z]+)((?:\s+[\w:]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(\/?)>/g;
const KNOWN_TAG =
  /^(?:summary|remarks|returns|value|example|para|(?:type)?param(?:ref)?|exception|see|seealso|c|code|list|listheader|item|term|description|inheritdoc|include|[abipu]|br|em|strong)$/;

export function plainDocumentation(comment: string): string {
  if (!comment.includes("<")) return comment;
  return comment
    .replace(/<!\[CDATA\[|\]\]>/g, "")
    .replace(TAG, (whole, closing: string, tag: string, attributes: string, isEmpty: string) => {
      if (!KNOWN_TAG.test(tag)) return whole;
      if (closing) return tag === "summary" || tag === "term" ? "\n" : "";
      const subject = /["'](?:[A-Z!]:)?([^"']*)/.exec(attributes)?.[1] ?? "";
      if (tag === "param" || tag === "typeparam") return `\n${subject}: `;
      if (tag === "exception") return `\nThrows ${subject}: `;
      if (isEmpty)
        return tag === "inheritdoc" || tag === "include" ? "" : subject.replaceAll("{", "<").replaceAll("}", ">") || "\n";
      return Object.hasOwn(LABELS, tag) ? `\n${LABELS[tag]}` : "";
    })
    .replace(/&(lt|gt|amp|quot|apos);/g, (_, name: string) => ENTITIES[name])
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .join("\n");
}
